// clang-format off
/* Puddle Vignette: a vignette and warp puddles, drawn into pixels that you own. MIT licence.
 * Generated from src/ffi by `PV_BLESS=1 cargo test --test header`.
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
 *   their earlier peak.
 *
 * Growth
 *   Functions and flags may be added. A struct that begins with struct_size may grow at its end, and zero in an added
 *   field means the earlier behaviour: so zero the struct, and set struct_size to its sizeof. A longer struct than
 *   the library knows is accepted if the extra bytes are zero. The other structs never grow.
 */

#ifndef PUDDLE_VIGNETTE_H
#define PUDDLE_VIGNETTE_H

#include <stddef.h>
#include <stdint.h>

// The header's version, as pv_version gives the library's.
#define PV_VERSION_MAJOR 0
#define PV_VERSION_MINOR 1
#define PV_VERSION_PATCH 0
#define PV_VERSION (PV_VERSION_MAJOR << 16 | PV_VERSION_MINOR << 8 | PV_VERSION_PATCH)

// `PvFrame.active_group_id` when the player is in no puddle.
#define PV_NO_GROUP (-1)

// `PvFrame.flags`: the world's y points up the screen (Unity).
#define PV_FRAME_Y_UP 1

// `PvFrame.flags`: draw the vignette last, in the same pass over memory. The bytes are those of a second call.
#define PV_FRAME_VIGNETTE 2

// `PvPuddleStyle.flags`: draw only the outline of each group's union, in place of a full ring for each member.
// No ring, glow or arc shows where it lies inside another member, and coincident members keep one rim.
#define PV_PUDDLE_MERGE_RIMS 1

// `PvTarget.flags`: the first row in memory is the picture's lowest (Unity, OpenGL).
#define PV_TARGET_BOTTOM_UP 1

// `PvTarget.flags`: start from zero bytes (opaque black with `PV_ALPHA_IGNORED`) and do not read the old contents,
// as a locked streaming texture needs. Every call clears, so draw both effects with `PV_FRAME_VIGNETTE`.
#define PV_TARGET_CLEAR 2

// `PvTarget.flags`: touch only the pixels inside `clip`. They get the bytes that an unclipped call would give them,
// so threads may draw disjoint clips of one buffer at once.
#define PV_TARGET_CLIP 4

// `PvTarget.format`: red, green, blue and alpha, in that order in memory.
#define PV_FORMAT_RGBA8 0

// `PvTarget.format`: blue, green, red and alpha, in that order in memory (SDL's ARGB8888, Cairo, pygame).
#define PV_FORMAT_BGRA8 1

// `PvTarget.alpha`: premultiplied, as in an opaque frame, Cairo or Skia. Light adds colour only; where it was added,
// alpha is raised just enough to be at least each channel.
#define PV_ALPHA_PREMULTIPLIED 0

// `PvTarget.alpha`: the same with alpha divided out, as in PNG, Pillow and default sprite materials.
#define PV_ALPHA_STRAIGHT 1

// `PvTarget.alpha`: opaque colour, and a fourth byte that is kept as it is, as in SDL and pygame window surfaces.
#define PV_ALPHA_IGNORED 2

// `PvTarget.alpha`: premultiplied, and colour may exceed alpha. Blended over an opaque scene with ONE,
// ONE_MINUS_SRC_ALPHA it equals drawing into that scene, rounding aside, wherever no channel saturated.
#define PV_ALPHA_LAYER 3

// The opacity of a new renderer's vignette.
#define PV_VIGNETTE_DEFAULT_OPACITY 0.6

// `PvVignetteStyle.flags`: hide banding with a fixed pattern of pixel position, which never moves a channel by more
// than one level.
#define PV_VIGNETTE_DITHER 1

// The opacity, the styles, the cached nebula, scratch memory and the workers.
typedef struct PvRenderer PvRenderer;

// `PV_OK` or one of `PV_ERROR_*`.
typedef int32_t PvStatus;

// Pixels from the picture's top left, in any row order.
typedef struct PvRect {
  // The first column.
  int32_t x;
  // The first row.
  int32_t y;
  // Columns; 0 or less is empty.
  int32_t width;
  // Rows; 0 or less is empty.
  int32_t height;
} PvRect;

// The pixels to draw into. Row padding is never read or written, and pixels that no effect reaches keep their bytes.
typedef struct PvTarget {
  // `sizeof(PvTarget)`.
  uint32_t struct_size;
  // Any of `PV_TARGET_*`.
  uint32_t flags;
  // The lowest address, of any alignment. Not needed when the width or the height is 0 (a minimised window).
  uint8_t *pixels;
  // Bytes at `pixels`: at least `stride * (height - 1) + width * 4`.
  size_t size;
  // Bytes a row: any value from `width * 4` up. 0 means `width * 4`.
  size_t stride;
  // Pixels; the limit is 32,768.
  uint32_t width;
  // Pixels; the limit is 32,768.
  uint32_t height;
  // One of `PV_FORMAT_*`.
  uint32_t format;
  // One of `PV_ALPHA_*`.
  uint32_t alpha;
  // Read only with `PV_TARGET_CLIP`. It may reach outside the target.
  struct PvRect clip;
} PvTarget;

// One puddle: the union of `members[first_member .. first_member + member_count]`.
//
// The bounds enclose the members' circles, in world units; all four 0 means "work them out". They serve only to skip
// an exterior that is out of view without reading its members, so true bounds never change a pixel.
typedef struct PvGroup {
  // Any value but `PV_NO_GROUP`.
  int64_t id;
  // An index into `PvFrame.members`.
  uint32_t first_member;
  // The limit is 1,048,576, summed over the groups.
  uint32_t member_count;
  // The bounds' least x.
  double min_x;
  // The bounds' least y.
  double min_y;
  // The bounds' greatest x.
  double max_x;
  // The bounds' greatest y.
  double max_y;
  // Must be 0.
  uint64_t reserved;
} PvGroup;

// One circle of a puddle, in world units; the limit of each is 1e12 either way.
//
// The silhouette is this circle: coverage passes one half where a pixel's centre enters it (to 0.05 px, for projected
// radii from 2 to 1,000,000 px), and no decoration moves it. So collide with the same numbers.
typedef struct PvMember {
  // The centre's x.
  double x;
  // The centre's y.
  double y;
  // 0 or less draws nothing, as tweens overshoot.
  double radius;
  // Any value. It gives the member's electric arcs a flicker of their own.
  uint32_t color_seed;
  // Must be 0.
  uint32_t reserved;
} PvMember;

// The puddles, the camera and the clock. The limit of a coordinate or a time is 1e12 either way.
typedef struct PvFrame {
  // `sizeof(PvFrame)`.
  uint32_t struct_size;
  // Any of `PV_FRAME_*`.
  uint32_t flags;
  // Drawn in order. May be null when there are none.
  const struct PvGroup *groups;
  // What the groups index. May be null when there are none.
  const struct PvMember *members;
  // The length of `groups`; the limit is 1,048,576.
  uint32_t group_count;
  // The length of `members`.
  uint32_t member_count;
  // The group that the player is in, or `PV_NO_GROUP`. Keep it until `warp_t` is back at 0. An id that matches no
  // group means no interior.
  int64_t active_group_id;
  // The cross-fade, clamped to [0, 1]. Exteriors draw at alpha `1 - warp_t` (not at all below 0.01). Above 0, the
  // first group with the active id is left out and drawn last, as the interior: nebula within it, black around it.
  double warp_t;
  // Seconds; may be negative.
  double time;
  // The world x at the view's centre.
  double camera_x;
  // The world y at the view's centre.
  double camera_y;
  // View units a world unit, within the limits 1e-9 to 1e9. 0 means 1.
  double zoom;
  // Of the camera, in radians, from world +x towards world +y.
  double rotation;
  // Pixels a view unit, within the limits 1/16 to 16. 0 means 1. The view is the target's size over this.
  double pixel_ratio;
} PvFrame;

// Straight sRGB. Each channel is clamped to [0, 1].
typedef struct PvColor {
  // Red.
  float r;
  // Green.
  float g;
  // Blue.
  float b;
  // Alpha.
  float a;
} PvColor;

// The look of the puddles. Get it, change it and set it. An alpha of 0 turns a decoration off.
typedef struct PvPuddleStyle {
  // `sizeof(PvPuddleStyle)`.
  uint32_t struct_size;
  // Any of `PV_PUDDLE_*`; none by default.
  uint32_t flags;
  // The light that fades outwards from an exterior.
  struct PvColor halo;
  // The wide, pulsing ring of light.
  struct PvColor glow;
  // The crisp ring.
  struct PvColor edge;
  // The electric arcs.
  struct PvColor arc;
  // The nebula's background. The alphas of the nebula's colours are ignored.
  struct PvColor nebula_base;
  // Clouds and their bright cores; violet-blue by default.
  struct PvColor nebula_primary;
  // Clouds; navy by default.
  struct PvColor nebula_secondary;
  // Clouds and their bright cores; wine by default.
  struct PvColor nebula_accent;
  // Places the clouds and stars; 0x5eed by default. Only a change of a `nebula_` field rebuilds the texture.
  uint32_t nebula_seed;
  // 0 to 64; 4 by default.
  uint32_t arcs_per_member;
  // Where the halo ends, in radii: 1 to 4; 1.35 by default.
  float halo_reach;
  // View units, 0 to 256; 8 by default.
  float glow_width;
  // View units, 0 to 256; 2 by default.
  float edge_width;
  // View units, 0 to 256; 1.5 by default.
  float arc_width;
  // The glow's width is scaled by `1 - depth + depth * sin(2.4 * time)`: 0 to 0.5; 0.15 by default.
  float pulse_depth;
  // The strength of the second nebula layer: 0 to 1; 0.35 by default.
  float ripple_alpha;
} PvPuddleStyle;

// The look of the vignette. Get it, change it and set it.
typedef struct PvVignetteStyle {
  // `sizeof(PvVignetteStyle)`.
  uint32_t struct_size;
  // 0, the default, or `PV_VIGNETTE_DITHER`.
  uint32_t flags;
  // Black by default. Its alpha is ignored.
  struct PvColor color;
  // A fraction of the target's width, from the left: -4 to 5; 0.5 by default.
  float center_x;
  // A fraction of the target's height, from the top: -4 to 5; 0.5 by default.
  float center_y;
  // Where the shade begins, as a fraction of the shorter edge: 0 to 16; 0.2 by default.
  float inner_radius;
  // Where it reaches the opacity, as a fraction of the half-diagonal: 0 to 16; 1 by default. If that is not past the
  // inner radius, there is a hard edge at the inner radius.
  float outer_radius;
  // From 1, the default, for circles, to 0 for ellipses of the target's aspect. The corners keep their distance.
  float roundness;
  // From 0, the default, for a linear ramp, to 1 for smoothstep.
  float smoothness;
} PvVignetteStyle;

// Success.
#define PV_OK 0

// A needed pointer, the renderer included, is null.
#define PV_ERROR_NULL 1

// NaN, infinity in a field that is not clamped, a value outside its range, an unknown flag, a misaligned pointer,
// or a buffer, stride or `struct_size` that is too small.
#define PV_ERROR_INVALID 2

// A value is past the limit that its field states, or a `struct_size` is over 4,096.
#define PV_ERROR_LIMIT 3

// The nebula or scratch memory could not be allocated. The renderer still works.
#define PV_ERROR_MEMORY 4

// A bug in the library. The pixels are unspecified, and the renderer still works.
#define PV_ERROR_INTERNAL 5

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Draws one frame of puddles.
//
// `drawn`, if not null, receives a rectangle within the clip that holds every pixel drawn (clearing aside), all 0
// when there is none. A host that keeps a texture uploads its union with the previous frame's.
PvStatus pv_render_warp_puddles(struct PvRenderer *renderer,
                                const struct PvTarget *target,
                                const struct PvFrame *frame,
                                struct PvRect *drawn);

// For engine bridges that tell every renderer of a resize. It is never needed, and never changes a pixel.
PvStatus pv_resize_warp_puddles(struct PvRenderer *renderer, uint32_t view_width, uint32_t view_height);

// Fills `style`, whose `struct_size` you set first. Bytes that this version does not know are zeroed.
PvStatus pv_get_puddle_style(struct PvRenderer *renderer, struct PvPuddleStyle *style);

// Sets the puddles' style; null goes back to the default.
PvStatus pv_set_puddle_style(struct PvRenderer *renderer, const struct PvPuddleStyle *style);

// The process-wide renderer, which needs no set-up.
struct PvRenderer *pv_default_renderer(void);

// Makes a renderer with settings of its own, for `pv_renderer_destroy` to free.
PvStatus pv_renderer_create(struct PvRenderer **out);

// Frees a renderer that no thread is using. Null does nothing, and the default renderer is disposed of.
void pv_renderer_destroy(struct PvRenderer *renderer);

// Builds the nebula and starts the workers now, as on a loading screen, and not in the first frame that needs them.
PvStatus pv_prepare(struct PvRenderer *renderer);

// Waits for draws under way, frees the nebula and the scratch memory, and joins the workers. The settings stay, and
// the next draw rebuilds the same pixels.
void pv_dispose(struct PvRenderer *renderer);

// How many threads share a draw, the caller's among them: 1 by default, 0 for one a core; the limit is 256.
// Where threads cannot be started, the caller draws alone.
PvStatus pv_set_threads(struct PvRenderer *renderer, uint32_t count);

// The library's version, as `major << 16 | minor << 8 | patch`. `PV_VERSION` is the header's.
uint32_t pv_version(void);

// Why this thread's last failed call failed, such as `members[17].radius is NaN`. Never null; empty before the first
// failure, and valid until this thread's next one.
const char *pv_last_error(void);

// Shades the whole target, in pixels: no camera or pixel ratio touches it. An opacity of 0 draws nothing.
PvStatus pv_draw_vignette(struct PvRenderer *renderer, const struct PvTarget *target);

// Clamps to [0, 1] and returns the opacity now in force. NaN changes nothing. A null renderer gives NaN.
double pv_set_vignette_opacity(struct PvRenderer *renderer, double opacity);

// The vignette's opacity. A null renderer gives NaN.
double pv_get_vignette_opacity(struct PvRenderer *renderer);

// Sets the opacity from the first `vignette` parameter of a URL or a bare query (`?vignette=40`, `vignette=40`).
//
// The value is decoded as a browser would, read as a decimal percentage (spaces around it and a trailing `%` are
// allowed) and clamped. If it is absent or anything else, the opacity stays and the call is `PV_OK`. A fragment is not
// part of the query. The limit is 1 MiB.
PvStatus pv_init_vignette_from_url(struct PvRenderer *renderer, const char *url);

// Fills `style`, whose `struct_size` you set first. Bytes that this version does not know are zeroed.
PvStatus pv_get_vignette_style(struct PvRenderer *renderer, struct PvVignetteStyle *style);

// Sets the vignette's style; null goes back to the default. The opacity is a setting of its own, and stays.
PvStatus pv_set_vignette_style(struct PvRenderer *renderer, const struct PvVignetteStyle *style);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PUDDLE_VIGNETTE_H */
