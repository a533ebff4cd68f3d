/* Puddle Vignette: a vignette and warp puddles, drawn into pixels that you own. MIT licence.
 * Generated from src/ffi by `PV_BLESS=1 cargo test --test generated`.
 *
 *   PvTarget target = {.struct_size = sizeof target, .pixels = rgba, .size = bytes, .width = w, .height = h};
 *   PvFrame frame = {.struct_size = sizeof frame, .groups = groups, .members = members, .group_count = 1,
 *                    .member_count = 3, .active_group_id = PV_NO_GROUP, .time = seconds};
 *   pv_render_warp_puddles(pv_default_renderer(), &target, &frame, NULL);
 *   pv_draw_vignette(pv_default_renderer(), &target);
 *
 * Pointers
 *   A pointer must be valid for what it describes until the call returns; none is kept after that. A null or
 *   misaligned one is refused. Functions are cdecl, and structs have natural alignment and no padding.
 *
 * Errors
 *   A refused call writes nothing and changes no setting, and pv_last_error names the field and the cause. No panic,
 *   abort or print reaches the host, nor does a failed allocation of the nebula or of scratch memory.
 *
 * Pixels
 *   Within one version, the same inputs, settings and target bytes give the same bytes on every platform, whatever
 *   the thread count, clip, instruction set or earlier calls. Blending is on sRGB-encoded values.
 *
 * Threads
 *   Any function may be called from any thread at any time, but for pv_renderer_destroy on a renderer in use. Draws
 *   on one renderer run side by side, each with the settings that it found on entry. No thread is started unless
 *   pv_set_threads asks. A child forked between calls can draw. The library may be unloaded once the default renderer
 *   is disposed of and the others are destroyed.
 *
 * Cost
 *   Time and memory follow the pixels covered and the members in view, never a radius or a coordinate. Without
 *   workers and under the same settings, a draw allocates only when the members in view or the draws under way exceed
 *   their earlier peak. A call needs at most 64 KiB of stack.
 *
 * Growth
 *   Functions and flags may be added. A struct that begins with struct_size may grow at its end, and zero in an added
 *   field means the earlier behaviour: so zero the struct, and set struct_size to its sizeof. An earlier header's
 *   shorter struct is read as if the rest were zero, and nothing is written past its struct_size. A longer struct than
 *   the library knows is accepted if the extra bytes are zero. The other structs never grow.
 */
