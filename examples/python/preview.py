"""An interactive preview. Needs pygame-ce (or pygame): python preview.py"""

import math
import time
from dataclasses import dataclass, field, replace

import puddle_vignette as pv
import pygame

HELP = "arrows or WASD: walk   wheel: zoom   click: add a puddle   + and -: vignette   M: merge rims   Esc: quit"
WALK_SPEED = 320  # world units a second
WARP_SECONDS = 0.5
TILE = 80
DIRECTIONS = {
    (pygame.K_LEFT, pygame.K_a): (-1, 0),
    (pygame.K_RIGHT, pygame.K_d): (1, 0),
    (pygame.K_UP, pygame.K_w): (0, -1),
    (pygame.K_DOWN, pygame.K_s): (0, 1),
}


def first_puddles() -> list[list[pv.Member]]:
    return [
        [pv.Member(260, 0, 140, 1), pv.Member(410, -90, 95, 2), pv.Member(390, 110, 70, 3)],
        [pv.Member(-280, -130, 100, 4)],
        [pv.Member(-330, 170, 60, 5), pv.Member(-250, 200, 45, 6)],
    ]


@dataclass
class Preview:
    renderer: pv.Renderer
    puddles: list[list[pv.Member]] = field(default_factory=first_puddles)  # a group's id is its index
    camera: pv.Camera = field(default_factory=pv.Camera)  # the player is at its centre
    active: int | None = None
    warp_t: float = 0.0
    seconds: float = 0.0

    def handle(self, event: pygame.event.Event, screen: pygame.Surface) -> None:
        renderer, camera = self.renderer, self.camera
        if event.type == pygame.MOUSEWHEEL:
            camera.zoom = min(max(camera.zoom * 1.1**event.y, 0.25), 8)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            offset = (pygame.Vector2(event.pos) - screen.get_rect().center) / camera.zoom
            self.puddles.append([pv.Member(camera.x + offset.x, camera.y + offset.y, 70, len(self.puddles))])
        elif event.type == pygame.KEYDOWN and event.unicode in ("+", "=", "-"):
            renderer.set_vignette_opacity(renderer.get_vignette_opacity() + (-0.1 if event.unicode == "-" else 0.1))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_m:
            style = renderer.get_puddle_style()
            renderer.set_puddle_style(replace(style, merge_rims=not style.merge_rims))

    def advance(self, dt: float, heading: pygame.Vector2) -> None:
        self.seconds += dt
        self.camera.x += heading.x * WALK_SPEED * dt
        self.camera.y += heading.y * WALK_SPEED * dt

        # Collision is the game's own. The active id outlasts it, until the cross-fade is back at 0.
        touched = [index for index, members in enumerate(self.puddles) if any(map(self.stands_in, members))]
        if self.warp_t == 0:
            self.active = touched[0] if touched else None
        self.warp_t = min(max(self.warp_t + (dt if self.active in touched else -dt) / WARP_SECONDS, 0), 1)

    def stands_in(self, member: pv.Member) -> bool:
        return math.hypot(member.x - self.camera.x, member.y - self.camera.y) < member.radius

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        self.draw_ground(screen)
        began = time.perf_counter()
        self.renderer.render_warp_puddles(
            screen,
            [pv.Group(index, members) for index, members in enumerate(self.puddles)],
            time=self.seconds,
            camera=self.camera,
            active_group_id=self.active,
            warp_t=self.warp_t,
            vignette=True,
        )
        took = time.perf_counter() - began
        pygame.draw.circle(screen, "gold", screen.get_rect().center, 9 * self.camera.zoom)
        status = f"effects {took * 1000:.1f} ms   vignette {self.renderer.get_vignette_opacity():.0%}"
        screen.blit(font.render(status, True, "white"), (12, 10))
        screen.blit(font.render(HELP, True, "white"), (12, screen.get_height() - 26))

    def draw_ground(self, screen: pygame.Surface) -> None:
        screen.fill((58, 92, 70))
        (width, height), zoom = screen.get_size(), self.camera.zoom
        tile = TILE * zoom
        for index in range(math.ceil(max(width, height) / tile)):
            x = (width / 2 - self.camera.x * zoom) % tile + index * tile
            y = (height / 2 - self.camera.y * zoom) % tile + index * tile
            pygame.draw.line(screen, (72, 110, 84), (x, 0), (x, height))
            pygame.draw.line(screen, (72, 110, 84), (0, y), (width, y))


def heading_from_keys() -> pygame.Vector2:
    pressed, heading = pygame.key.get_pressed(), pygame.Vector2()
    for keys, direction in DIRECTIONS.items():
        if any(pressed[key] for key in keys):
            heading += direction
    return heading.normalize() if heading else heading


def main() -> None:
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("Puddle Vignette")
    screen = pygame.display.set_mode((1120, 630), pygame.RESIZABLE)
    font, clock = pygame.font.Font(None, 22), pygame.time.Clock()
    with pv.Renderer() as renderer:
        renderer.prepare()
        preview = Preview(renderer)
        while True:
            for event in pygame.event.get():
                if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                    return
                preview.handle(event, screen)
            preview.advance(min(clock.tick(60) / 1000, 0.1), heading_from_keys())
            preview.draw(screen, font)
            pygame.display.flip()


if __name__ == "__main__":
    main()
