// Generated from the header by `PV_BLESS=1 cargo test --test generated`.
// A field is its type and offset on wasm32.

export const PV_VERSION_MAJOR = 0;
export const PV_VERSION_MINOR = 2;
export const PV_VERSION_PATCH = 0;
export const PV_VERSION = (PV_VERSION_MAJOR << 16 | PV_VERSION_MINOR << 8 | PV_VERSION_PATCH);
export const PV_FRAME_Y_UP = 1;
export const PV_FRAME_VIGNETTE = 2;
export const PV_FRAME_SMOOTH_WARP = 4;
export const PV_FRAME_NO_VOID = 8;
export const PV_VIGNETTE_DEFAULT_OPACITY = 0.6;
export const PV_STYLE_SLOTS = 64;
export const PV_STYLE_TEXT_MAX = 4096;
export const PV_PUDDLE_MERGE_RIMS = 1;
export const PV_PUDDLE_PIXELATED = 2;
export const PV_VIGNETTE_DITHER = 1;
export const PV_TARGET_BOTTOM_UP = 1;
export const PV_TARGET_CLEAR = 2;
export const PV_TARGET_CLIP = 4;
export const PV_TARGET_WINDOW = 8;
export const PV_TARGET_LINEAR = 16;
export const PV_FORMAT_RGBA8 = 0;
export const PV_FORMAT_BGRA8 = 1;
export const PV_FORMAT_RGB8 = 2;
export const PV_FORMAT_BGR8 = 3;
export const PV_ALPHA_PREMULTIPLIED = 0;
export const PV_ALPHA_STRAIGHT = 1;
export const PV_ALPHA_IGNORED = 2;
export const PV_ALPHA_LAYER = 3;
export const PV_NO_GROUP = (-1);
export const PV_OK = 0;
export const PV_ERROR_NULL = 1;
export const PV_ERROR_INVALID = 2;
export const PV_ERROR_LIMIT = 3;
export const PV_ERROR_MEMORY = 4;
export const PV_ERROR_INTERNAL = 5;

export const PvRect = {
  size: 16,
  fields: {
    "x": ["i32", 0],
    "y": ["i32", 4],
    "width": ["i32", 8],
    "height": ["i32", 12],
  },
};

export const PvTarget = {
  size: 52,
  fields: {
    "struct_size": ["u32", 0],
    "flags": ["u32", 4],
    "pixels": ["u32", 8],
    "size": ["u32", 12],
    "stride": ["u32", 16],
    "width": ["u32", 20],
    "height": ["u32", 24],
    "format": ["u32", 28],
    "alpha": ["u32", 32],
    "clip.x": ["i32", 36],
    "clip.y": ["i32", 40],
    "clip.width": ["i32", 44],
    "clip.height": ["i32", 48],
  },
};

export const PvGroup = {
  size: 56,
  fields: {
    "id": ["i64", 0],
    "first_member": ["u32", 8],
    "member_count": ["u32", 12],
    "min_x": ["f64", 16],
    "min_y": ["f64", 24],
    "max_x": ["f64", 32],
    "max_y": ["f64", 40],
    "reserved": ["u64", 48],
  },
};

export const PvMember = {
  size: 32,
  fields: {
    "x": ["f64", 0],
    "y": ["f64", 8],
    "radius": ["f64", 16],
    "color_seed": ["u32", 24],
    "reserved": ["u32", 28],
  },
};

export const PvColor = {
  size: 16,
  fields: {
    "r": ["f32", 0],
    "g": ["f32", 4],
    "b": ["f32", 8],
    "a": ["f32", 12],
  },
};

export const PvGroupState = {
  size: 16,
  fields: {
    "style": ["u32", 0],
    "fade": ["f32", 4],
    "inside": ["f32", 8],
    "reserved": ["u32", 12],
  },
};

export const PvFrame = {
  size: 120,
  fields: {
    "struct_size": ["u32", 0],
    "flags": ["u32", 4],
    "groups": ["u32", 8],
    "members": ["u32", 12],
    "group_count": ["u32", 16],
    "member_count": ["u32", 20],
    "active_group_id": ["i64", 24],
    "warp_t": ["f64", 32],
    "time": ["f64", 40],
    "camera_x": ["f64", 48],
    "camera_y": ["f64", 56],
    "zoom": ["f64", 64],
    "rotation": ["f64", 72],
    "pixel_ratio": ["f64", 80],
    "void_color.r": ["f32", 88],
    "void_color.g": ["f32", 92],
    "void_color.b": ["f32", 96],
    "void_color.a": ["f32", 100],
    "y_scale": ["f64", 104],
    "states": ["u32", 112],
    "reserved": ["u32", 116],
  },
};

export const PvPuddleStyle = {
  size: 232,
  fields: {
    "struct_size": ["u32", 0],
  },
};

export const PvVignetteStyle = {
  size: 48,
  fields: {
    "struct_size": ["u32", 0],
  },
};
