#include "painter.hpp"

#include <algorithm>

void Painter::begin(const Screen& screen, const Camera& camera) {
  camera_ = camera;
  upright_at_.reset();
  ratio_ = screen.ratio;
  half_view_ = {screen.width / ratio_ / 2, screen.height / ratio_ / 2};
}

bool Painter::sees(Vec point, double reach) const {
  const Vec seen = camera_.project(point);
  return std::abs(seen.x) < half_view_.x + reach && std::abs(seen.y) < half_view_.y + reach;
}

int Painter::vertex(Vec point, SDL_Color color) {
  const Vec anchor = upright_at_.value_or(point);
  const Vec pixel = (camera_.project(anchor) + (point - anchor) + half_view_) * ratio_;
  vertices_.push_back({{static_cast<float>(pixel.x), static_cast<float>(pixel.y)}, color, {}});
  return static_cast<int>(vertices_.size()) - 1;
}

// `outline(i)` is corner i, from the centre. A rim one pixel wide fades out, which smooths the edge.
template <class Outline>
void Painter::fan(Vec center, int corners, SDL_Color color, Outline outline) {
  const int middle = vertex(center, color);
  for (int i = 0; i < corners; ++i) {
    const Vec corner = outline(i), half_pixel = corner * (0.5 / ratio_ / length(corner));
    const int inner = vertex(center + corner - half_pixel, color);
    const int outer = vertex(center + corner + half_pixel, {color.r, color.g, color.b, 0});
    const int next = middle + 1 + (i + 1) % corners * 2;
    indices_.insert(indices_.end(), {middle, inner, next, inner, outer, next, outer, next + 1, next});
  }
}

void Painter::rectangle(Vec from, Vec to, SDL_Color color) {
  const int a = vertex(from, color), b = vertex({to.x, from.y}, color);
  const int c = vertex(to, color), d = vertex({from.x, to.y}, color);
  indices_.insert(indices_.end(), {a, b, c, a, c, d});
}

void Painter::ellipse(Vec center, Vec radii, SDL_Color color) {
  const int corners = 4 * static_cast<int>(1 + std::sqrt(std::max(radii.x, radii.y) * ratio_));
  fan(center, corners, color, [&](int i) {
    const Vec unit = heading(kTau * i / corners);
    return Vec{unit.x * radii.x, unit.y * radii.y};
  });
}

void Painter::star(Vec center, double radius, double angle, SDL_Color color) {
  fan(center, 10, color, [&](int i) { return heading(angle + kTau * i / 10) * (i % 2 ? radius * 0.48 : radius); });
}

void Painter::flush(SDL_Renderer* output) {
  sdl::check(SDL_SetRenderDrawBlendMode(output, SDL_BLENDMODE_BLEND));
  sdl::check(SDL_RenderGeometry(output, nullptr, vertices_.data(), static_cast<int>(vertices_.size()), indices_.data(),
                                static_cast<int>(indices_.size())));
  vertices_.clear();
  indices_.clear();
}
