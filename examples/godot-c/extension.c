// The smallest GDExtension that links the library itself. It adds one static method, PuddleExample.draw(image, time),
// which draws a puddle and the vignette straight into an RGBA8 Image.
#include <puddle_vignette.h>

#include "gdextension_interface.h"

// Room for the engine's opaque values.
typedef struct {
  void* opaque;
} StringName;
typedef struct {
  uint64_t opaque[5];
} Variant;

enum { IMAGE_FORMAT_RGBA8 = 5 };

static GDExtensionInterfaceGetProcAddress get_proc_address;
static GDExtensionClassLibraryPtr library;
static PvRenderer* renderer;

// A function of the engine, by its type and name. A larger extension would look each one up once.
#define GODOT(type, name) ((GDExtensionInterface##type)(void (*)(void))get_proc_address(#name))

static StringName name_of(const char* text) {
  StringName name;
  GODOT(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)(&name, text, /*is_static=*/0);
  return name;
}

static void release(StringName* name) {
  GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(name);
}

// Copies a variant's value into `out`, if it has the type.
static int unpack(GDExtensionConstVariantPtr variant, GDExtensionVariantType type, void* out) {
  if (GODOT(VariantGetType, variant_get_type)(variant) != type) return 0;
  GODOT(GetVariantToTypeConstructor, get_variant_to_type_constructor)(type)(out, (GDExtensionVariantPtr)variant);
  return 1;
}

// Calls a method that returns an integer; -1 if the object has no such method.
static int64_t ask(GDExtensionConstVariantPtr object, const char* method) {
  StringName name = name_of(method);
  Variant answer;
  GDExtensionCallError error;
  int64_t value = -1;
  GODOT(VariantCall, variant_call)((GDExtensionVariantPtr)object, &name, NULL, 0, &answer, &error);
  unpack(&answer, GDEXTENSION_VARIANT_TYPE_INT, &value);
  GODOT(VariantDestroy, variant_destroy)(&answer);
  release(&name);
  return value;
}

static PvStatus draw_scene(const PvTarget* target, double time) {
  const PvMember member = {.radius = target->height / 3.0};
  const PvGroup group = {.id = 1, .member_count = 1};
  const PvFrame frame = {.struct_size = sizeof frame,
                         .flags = PV_FRAME_VIGNETTE,
                         .groups = &group,
                         .members = &member,
                         .group_count = 1,
                         .member_count = 1,
                         .active_group_id = PV_NO_GROUP,
                         .time = time};
  return pv_render_warp_puddles(renderer, target, &frame, NULL);
}

static void draw(void* userdata, GDExtensionClassInstancePtr self, const GDExtensionConstVariantPtr* args,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
  (void)userdata, (void)self, (void)result, (void)error;
  const GDExtensionInterfacePrintError print_error = GODOT(PrintError, print_error);
  GDExtensionObjectPtr image;
  double time;
  // Of the engine's classes, only Image has both get_format and get_data_size.
  if (count != 2 || ask(args[0], "get_format") != IMAGE_FORMAT_RGBA8 || ask(args[0], "get_data_size") < 0 ||
      !unpack(args[0], GDEXTENSION_VARIANT_TYPE_OBJECT, &image) ||
      !unpack(args[1], GDEXTENSION_VARIANT_TYPE_FLOAT, &time)) {
    print_error("PuddleExample.draw takes an RGBA8 Image and a float", __func__, __FILE__, __LINE__, 0);
    return;
  }
  const PvTarget target = {.struct_size = sizeof target,
                           .flags = PV_TARGET_CLEAR,
                           .pixels = GODOT(ImagePtrw, image_ptrw)(image),
                           .size = (size_t)ask(args[0], "get_data_size"),
                           .width = (uint32_t)ask(args[0], "get_width"),
                           .height = (uint32_t)ask(args[0], "get_height"),
                           .alpha = PV_ALPHA_LAYER};
  if (draw_scene(&target, time) != PV_OK) print_error(pv_last_error(), __func__, __FILE__, __LINE__, 0);
}

static void initialize(void* userdata, GDExtensionInitializationLevel level) {
  (void)userdata;
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  pv_renderer_create(&renderer);  // If it fails, each draw says that the renderer is null.

  StringName class_name = name_of("PuddleExample"), parent = name_of("Object"), method_name = name_of("draw");
  const GDExtensionClassCreationInfo2 class_info = {.is_abstract = 1, .is_exposed = 1};
  const GDExtensionClassMethodInfo method = {
      .name = &method_name,
      .call_func = draw,
      .method_flags = GDEXTENSION_METHOD_FLAG_STATIC | GDEXTENSION_METHOD_FLAG_VARARG};
  GODOT(ClassdbRegisterExtensionClass2, classdb_register_extension_class2)(library, &class_name, &parent, &class_info);
  GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)(library, &class_name, &method);
  release(&class_name), release(&parent), release(&method_name);
}

static void deinitialize(void* userdata, GDExtensionInitializationLevel level) {
  (void)userdata;
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  StringName class_name = name_of("PuddleExample");
  GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)(library, &class_name);
  release(&class_name);
  pv_renderer_destroy(renderer);
}

GDExtensionBool puddle_example_init(GDExtensionInterfaceGetProcAddress lookup, GDExtensionClassLibraryPtr self,
                                    GDExtensionInitialization* initialization) {
  get_proc_address = lookup;
  library = self;
  *initialization = (GDExtensionInitialization){.minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
                                                .initialize = initialize,
                                                .deinitialize = deinitialize};
  return 1;
}
