// Puddle Vignette for C++17: ownership, defaults and checked results over puddle_vignette.h, which documents every
// field and call. Nothing here throws but pv::Groups, whose vectors may run out of memory.
#ifndef PUDDLE_VIGNETTE_HPP
#define PUDDLE_VIGNETTE_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "puddle_vignette.hpp needs C++17. puddle_vignette.h works with any C++."
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "puddle_vignette.h"

namespace pv {

/// The result of a call: true if it succeeded. The compiler warns when one is dropped.
class [[nodiscard]] Status {
 public:
  /// Success.
  Status() noexcept = default;

  /// Takes what a C function has just returned on this thread.
  explicit Status(PvStatus code) noexcept : code_(code) {
    if (code != PV_OK) std::string_view(pv_last_error()).copy(message_.data(), message_.size() - 1);
  }

  [[nodiscard]] explicit operator bool() const noexcept { return code_ == PV_OK; }

  /// PV_OK or one of PV_ERROR_*.
  [[nodiscard]] PvStatus code() const noexcept { return code_; }

  /// The field and the cause, or "". A copy, so later failures and other threads leave it alone.
  [[nodiscard]] const char* message() const noexcept { return message_.data(); }

 private:
  PvStatus code_ = PV_OK;
  std::array<char, 256> message_{};
};

/// A view of the caller's pixels: premultiplied RGBA, top row first, until its fields say otherwise.
struct Target : PvTarget {
  /// `size_in_bytes` bytes at `data`. A `row_stride` of 0 means that rows have no padding.
  Target(void* data, std::size_t size_in_bytes, std::uint32_t columns, std::uint32_t rows,
         std::size_t row_stride = 0) noexcept
      : PvTarget{} {
    struct_size = sizeof(PvTarget);
    pixels = static_cast<std::uint8_t*>(data);
    size = size_in_bytes;
    stride = row_stride;
    width = columns;
    height = rows;
  }

  /// A vector, array or span of bytes or of pixels, which knows its own size.
  template <class Buffer, class Element = std::remove_pointer_t<decltype(std::data(std::declval<Buffer&>()))>,
            class = std::enable_if_t<std::is_trivially_copyable_v<Element> && !std::is_const_v<Element>>>
  Target(Buffer& buffer, std::uint32_t columns, std::uint32_t rows) noexcept
      : Target(std::data(buffer), std::size(buffer) * sizeof(Element), columns, rows) {}

  Target(const PvTarget& filled) noexcept : PvTarget(filled) {}

  /// Touches only the pixels inside `rect`.
  void set_clip(const PvRect& rect) noexcept {
    clip = rect;
    flags |= PV_TARGET_CLIP;
  }
};

/// The camera, the clock and the warp: at first the world's origin at zoom 1, seen from outside every puddle.
struct Frame : PvFrame {
  Frame() noexcept : PvFrame{} {
    struct_size = sizeof(PvFrame);
    active_group_id = PV_NO_GROUP;
    zoom = 1;
    pixel_ratio = 1;
  }

  Frame(const PvFrame& filled) noexcept : PvFrame(filled) {}
};

/// Builds a frame's groups and members. Keep one and clear() it each frame: it allocates only to grow.
class Groups {
 public:
  /// A handle to one group. It is valid until its Groups is cleared, moved or destroyed.
  class Group {
   public:
    /// Adds a circle, in world units.
    Group add_member(double x, double y, double radius, std::uint32_t color_seed = 0) const {
      auto& groups = owner_->groups_;
      auto& members = owner_->members_;
      PvGroup& group = groups[index_];
      const auto end = static_cast<std::ptrdiff_t>(group.first_member + group.member_count);
      members.insert(members.begin() + end, PvMember{x, y, radius, color_seed, 0});
      ++group.member_count;
      for (std::size_t later = index_ + 1; later < groups.size(); ++later) ++groups[later].first_member;
      return *this;
    }

    /// Optional: a box around the circles, so that a group out of view is skipped without a look at its members.
    Group set_bounds(double min_x, double min_y, double max_x, double max_y) const noexcept {
      PvGroup& group = owner_->groups_[index_];
      group.min_x = min_x;
      group.min_y = min_y;
      group.max_x = max_x;
      group.max_y = max_y;
      return *this;
    }

   private:
    friend class Groups;
    Group(Groups* owner, std::size_t index) noexcept : owner_(owner), index_(index) {}

    Groups* owner_;
    std::size_t index_;
  };

  /// Adds an empty group, which draws over the earlier ones.
  Group add_group(std::int64_t id) {
    groups_.push_back(PvGroup{id, static_cast<std::uint32_t>(members_.size()), 0, 0, 0, 0, 0, 0});
    return {this, groups_.size() - 1};
  }

  void clear() noexcept {
    groups_.clear();
    members_.clear();
  }

  void reserve(std::size_t group_count, std::size_t member_count) {
    groups_.reserve(group_count);
    members_.reserve(member_count);
  }

  [[nodiscard]] const std::vector<PvGroup>& groups() const noexcept { return groups_; }
  [[nodiscard]] const std::vector<PvMember>& members() const noexcept { return members_; }

 private:
  std::vector<PvGroup> groups_;
  std::vector<PvMember> members_;
};

/// Owns a PvRenderer. Any thread may call it at any time, except to move or destroy it.
///
/// A renderer that was moved from, or that found no memory, is false, and its calls fail with PV_ERROR_NULL.
class Renderer {
 public:
  Renderer() noexcept {
    PvRenderer* created = nullptr;
    if (pv_renderer_create(&created) == PV_OK) handle_.reset(created);
  }

  [[nodiscard]] explicit operator bool() const noexcept { return handle_ != nullptr; }

  /// For the C functions. The renderer keeps ownership.
  [[nodiscard]] PvRenderer* get() const noexcept { return handle_.get(); }

  Status draw_vignette(const Target& target) const noexcept { return Status(pv_draw_vignette(get(), &target)); }

  /// Draws `groups`, in place of any that `frame` points to. `drawn` receives a box around the pixels drawn.
  Status render_warp_puddles(const Target& target, Frame frame, const Groups& groups,
                             PvRect* drawn = nullptr) const noexcept {
    frame.groups = groups.groups().data();
    frame.members = groups.members().data();
    frame.group_count = static_cast<std::uint32_t>(groups.groups().size());
    frame.member_count = static_cast<std::uint32_t>(groups.members().size());
    return render_warp_puddles(target, frame, drawn);
  }

  /// Draws the groups that `frame` points to, for a game that keeps arrays of its own.
  Status render_warp_puddles(const Target& target, const Frame& frame, PvRect* drawn = nullptr) const noexcept {
    return Status(pv_render_warp_puddles(get(), &target, &frame, drawn));
  }

  [[nodiscard]] double vignette_opacity() const noexcept { return pv_get_vignette_opacity(get()); }

  /// Clamps to [0, 1] and returns the opacity now in force.
  double set_vignette_opacity(double opacity) noexcept { return pv_set_vignette_opacity(get(), opacity); }

  /// Takes the opacity from a URL or query such as "?vignette=40".
  Status init_vignette_from_url(const char* url) noexcept { return Status(pv_init_vignette_from_url(get(), url)); }
  Status init_vignette_from_url(const std::string& url) noexcept { return init_vignette_from_url(url.c_str()); }

  /// The style in force, to change and set again. A false renderer gives one that every setter refuses.
  [[nodiscard]] PvVignetteStyle vignette_style() const noexcept { return read(pv_get_vignette_style); }
  Status set_vignette_style(const PvVignetteStyle& style) noexcept {
    return Status(pv_set_vignette_style(get(), &style));
  }
  Status reset_vignette_style() noexcept { return Status(pv_set_vignette_style(get(), nullptr)); }

  [[nodiscard]] PvPuddleStyle puddle_style() const noexcept { return read(pv_get_puddle_style); }
  Status set_puddle_style(const PvPuddleStyle& style) noexcept { return Status(pv_set_puddle_style(get(), &style)); }
  Status reset_puddle_style() noexcept { return Status(pv_set_puddle_style(get(), nullptr)); }

  /// 1, the default, draws on the calling thread alone; 0 is one thread a core.
  Status set_threads(std::uint32_t count) noexcept { return Status(pv_set_threads(get(), count)); }

  /// Builds the nebula now, so that the first draw need not.
  Status prepare() noexcept { return Status(pv_prepare(get())); }

  /// Never needed: for engine bridges that tell every renderer of a resize.
  Status resize_warp_puddles(std::uint32_t view_width, std::uint32_t view_height) noexcept {
    return Status(pv_resize_warp_puddles(get(), view_width, view_height));
  }

  /// Frees caches and joins workers. The settings stay, and the next draw rebuilds the rest.
  void dispose() noexcept { pv_dispose(get()); }

 private:
  struct Destroy {
    void operator()(PvRenderer* renderer) const noexcept { pv_renderer_destroy(renderer); }
  };

  template <class Style>
  Style read(PvStatus (*getter)(PvRenderer*, Style*)) const noexcept {
    Style style{};
    style.struct_size = sizeof style;
    return getter(get(), &style) == PV_OK ? style : Style{};
  }

  std::unique_ptr<PvRenderer, Destroy> handle_;
};

}  // namespace pv

#endif  // PUDDLE_VIGNETTE_HPP
