/* Puddle Vignette: a vignette and warp puddles, drawn into pixels that you own. MIT licence.
 * Generated from src/ffi by `PV_BLESS=1 cargo test --test generated`.
 *
 *   PvTarget target = {.struct_size = sizeof target, .pixels = rgba, .size = bytes, .width = w, .height = h};
 *   PvFrame frame = {.struct_size = sizeof frame, .groups = groups, .members = members, .group_count = 1,
 *                    .member_count = 3, .flags = PV_FRAME_SMOOTH_WARP, .active_group_id = PV_NO_GROUP,
 *                    .time = seconds};
 *   pv_render_warp_puddles(pv_default_renderer(), &target, &frame, NULL);
 *   pv_draw_vignette(pv_default_renderer(), &target);
 *
 * Words
 *   A member is one circle, in the game's world. A group is one puddle: the union of its members. A view unit is a
 *   pixel at a pixel_ratio of 1; a style's widths are in view units, so zooming does not change them. The warp is the
 *   change from the world to the void, as the player steps in.
 *
 * Pointers
 *   A pointer must be valid for what it describes until the call returns; none is kept after that. A null or
 *   misaligned one is refused. Functions are cdecl, and structs have natural alignment and no padding.
 *
 * Errors
 *   A refused call writes nothing and changes no setting, and pv_last_error names the field and the cause. No panic,
 *   abort or print reaches the host, nor does a failed allocation of a texture or of scratch memory.
 *
 * Pixels
 *   Within one version, the same inputs, settings and target bytes give the same bytes on every platform, whatever
 *   the thread count, clip, instruction set or earlier calls. Blending is on sRGB-encoded values.
 *
 * Threads
 *   Any function may be called from any thread at any time, but for pv_renderer_destroy on a renderer in use. Draws
 *   on one renderer run side by side, each with the settings that it found on entry. No thread is started unless
 *   pv_set_threads asks, and workers block every asynchronous signal. A child forked between calls can draw. The
 *   library may be unloaded once the default renderer is disposed of and the others are destroyed.
 *
 * The host
 *   Its floating-point mode (traps, rounding, flushing to zero) changes no result and fires no trap, and it is left as
 *   it was found. A call needs at most 64 KiB of stack.
 *
 * Cost
 *   Time and memory follow the pixels covered and the members in view, never a radius or a coordinate. Without
 *   workers and under the same settings, a call allocates only
 *     - the first time that it is made, and the first time that a nebula is shown;
 *     - when the members in view exceed their earlier peak, or under an arc_limit their rims' length in view does;
 *     - while another call is under way on the same renderer;
 *     - once after scratch memory has been given back. That happens when it is over some 8 MiB, and 500 calls in a row
 *       have needed under a quarter of it.
 *   With workers, each draw also makes one small allocation for each of them, whose failure aborts.
 *
 * Growth
 *   Functions and flags may be added. A struct that begins with struct_size may grow at its end, and zero in an added
 *   field means the earlier behaviour: so zero the struct, and set struct_size to its sizeof. An earlier header's
 *   shorter struct is read as if the rest were zero, and nothing is written past its struct_size. A longer struct than
 *   the library knows is accepted if the extra bytes are zero. The other structs never grow.
 */
