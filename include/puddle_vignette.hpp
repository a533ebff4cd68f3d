// Puddle Vignette for C++17: ownership, defaults and checked results over puddle_vignette.h, which documents every
// field and call. Nothing here throws but the vectors of pv::Groups and the string of format(), if memory runs out.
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

namespace detail {

/// A parameter that takes a C string or a std::string.
class Text {
 public:
  Text(const char* text) noexcept : text_(text) {}
  Text(const std::string& text) noexcept : text_(text.c_str()) {}

  [[nodiscard]] const char* c_str() const noexcept { return text_; }

 private:
  const char* text_;
};

/// The type of a vector's, array's or span's elements, if they are plain data.
template <class Buffer, class Element = std::remove_pointer_t<decltype(std::data(std::declval<Buffer&>()))>>
using ElementOf = std::enable_if_t<std::is_trivially_copyable_v<Element>, Element>;

/// What the two styles share: a default, and text.
template <class Fields, PvStatus (*Parse)(const char*, Fields*), PvStatus (*Format)(const Fields*, char*, std::size_t)>
struct Style : Fields {
  /// The default style.
  Style() noexcept : Fields{} {
    this->struct_size = sizeof(Fields);
    Parse("", this);
  }

  Style(const Fields& filled) noexcept : Fields(filled) {}

  /// Becomes the style that `text` describes, such as "deep" or "preset=ember&parallax=0.5". Bad text changes nothing.
  Status parse(Text text) noexcept { return Status(Parse(text.c_str(), this)); }

  /// Sets `text` to what parse() turns back into this style. It fails if a field is out of its range.
  Status format(std::string& text) const {
    char written[PV_STYLE_TEXT_MAX];
    const Status status(Format(this, written, sizeof written));
    if (status) text = written;
    return status;
  }
};

}  // namespace detail

/// A PvVignetteStyle that starts as the default, with parse() and format().
using VignetteStyle = detail::Style<PvVignetteStyle, pv_parse_vignette_style, pv_format_vignette_style>;

/// A PvPuddleStyle that starts as the default, with parse() and format(). Each field that C stores as
/// `NAME_minus_one` has methods that take and give its true value.
struct PuddleStyle : detail::Style<PvPuddleStyle, pv_parse_puddle_style, pv_format_puddle_style> {
  using Style::Style;

  // Generated from src/style/fields.rs by `PV_BLESS=1 cargo test --test generated`.
  [[nodiscard]] double nebula_scale() const noexcept { return double{nebula_scale_minus_one} + 1; }
  void set_nebula_scale(double value) noexcept { nebula_scale_minus_one = static_cast<float>(value - 1); }
  [[nodiscard]] double drift_speed() const noexcept { return double{drift_speed_minus_one} + 1; }
  void set_drift_speed(double value) noexcept { drift_speed_minus_one = static_cast<float>(value - 1); }
  [[nodiscard]] double flicker_speed() const noexcept { return double{flicker_speed_minus_one} + 1; }
  void set_flicker_speed(double value) noexcept { flicker_speed_minus_one = static_cast<float>(value - 1); }
  [[nodiscard]] double pulse_speed() const noexcept { return double{pulse_speed_minus_one} + 1; }
  void set_pulse_speed(double value) noexcept { pulse_speed_minus_one = static_cast<float>(value - 1); }
  // End of the generated part.
};

struct Picture;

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
  template <class Buffer, class Element = detail::ElementOf<Buffer>,
            class = std::enable_if_t<!std::is_const_v<Element>>>
  Target(Buffer& buffer, std::uint32_t columns, std::uint32_t rows) noexcept
      : Target(std::data(buffer), std::size(buffer) * sizeof(Element), columns, rows) {}

  Target(const PvTarget& filled) noexcept : PvTarget(filled) {}
  Target(const Picture& read_only) = delete;

  /// Touches only the pixels inside `rect`.
  void set_clip(const PvRect& rect) noexcept {
    clip = rect;
    flags |= PV_TARGET_CLIP;
  }

  /// Says that the buffer holds only the part `rect` of the picture. The width and the height stay the picture's.
  void set_window(const PvRect& rect) noexcept {
    clip = rect;
    flags |= PV_TARGET_WINDOW;
  }
};

/// A view of pixels that are only read, for a puddle to show. It is made as a Target is, and its buffer may be const.
struct Picture : PvTarget {
  Picture(const void* data, std::size_t size_in_bytes, std::uint32_t columns, std::uint32_t rows,
          std::size_t row_stride = 0) noexcept
      : PvTarget(Target(const_cast<void*>(data), size_in_bytes, columns, rows, row_stride)) {}

  template <class Buffer, class Element = detail::ElementOf<Buffer>>
  Picture(Buffer& buffer, std::uint32_t columns, std::uint32_t rows) noexcept
      : Picture(std::data(buffer), std::size(buffer) * sizeof(Element), columns, rows) {}

  Picture(const PvTarget& filled) noexcept : PvTarget(filled) {}
};

/// The rectangles that Renderer::find_warp_puddles found: at most `Capacity`.
template <std::uint32_t Capacity>
class Rects {
 public:
  [[nodiscard]] const PvRect* begin() const noexcept { return rects_; }
  [[nodiscard]] const PvRect* end() const noexcept { return rects_ + count_; }
  [[nodiscard]] std::size_t size() const noexcept { return count_; }
  [[nodiscard]] bool empty() const noexcept { return count_ == 0; }

 private:
  friend class Renderer;

  PvRect rects_[Capacity] = {};
  std::uint32_t count_ = 0;
};

/// The camera, the clock and the warp: at first the world's origin at zoom 1, seen from outside every puddle.
struct Frame : PvFrame {
  Frame() noexcept : PvFrame{} {
    struct_size = sizeof(PvFrame);
    active_group_id = PV_NO_GROUP;
    zoom = 1;
    pixel_ratio = 1;
    y_scale = 1;
  }

  Frame(const PvFrame& filled) noexcept : PvFrame(filled) {}
};

/// Builds a frame's groups, their states and their members. Keep one and clear() it each frame: it allocates only to
/// grow.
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

    /// Draws the group with the style and the picture of this slot; at first, slot 0.
    Group set_style(std::uint32_t slot) const noexcept {
      owner_->states_[index_].style = slot;
      return *this;
    }

    /// From 0, as at first, to 1, where the group draws nothing.
    Group set_fade(double fade) const noexcept {
      owner_->states_[index_].fade = static_cast<float>(fade);
      return *this;
    }

    /// How far the group stays when the smooth warp takes the world away: from 0, as at first, to 1.
    Group set_inside(double inside) const noexcept {
      owner_->states_[index_].inside = static_cast<float>(inside);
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
    states_.resize(groups_.size() + 1);  // First, so that no group lacks a state if memory runs out.
    groups_.push_back(PvGroup{id, static_cast<std::uint32_t>(members_.size()), 0, 0, 0, 0, 0, 0});
    return {this, groups_.size() - 1};
  }

  void clear() noexcept {
    groups_.clear();
    states_.clear();
    members_.clear();
  }

  void reserve(std::size_t group_count, std::size_t member_count) {
    groups_.reserve(group_count);
    states_.reserve(group_count);
    members_.reserve(member_count);
  }

  [[nodiscard]] const std::vector<PvGroup>& groups() const noexcept { return groups_; }
  [[nodiscard]] const std::vector<PvGroupState>& states() const noexcept { return states_; }
  [[nodiscard]] const std::vector<PvMember>& members() const noexcept { return members_; }

 private:
  friend class Renderer;

  Frame attached_to(Frame frame) const noexcept {
    frame.groups = groups_.data();
    frame.states = states_.data();
    frame.members = members_.data();
    frame.group_count = static_cast<std::uint32_t>(groups_.size());
    frame.member_count = static_cast<std::uint32_t>(members_.size());
    return frame;
  }

  std::vector<PvGroup> groups_;
  std::vector<PvGroupState> states_;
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
    return render_warp_puddles(target, groups.attached_to(frame), drawn);
  }

  /// Draws the groups that `frame` points to, for a game that keeps arrays of its own.
  Status render_warp_puddles(const Target& target, const Frame& frame, PvRect* drawn = nullptr) const noexcept {
    return Status(pv_render_warp_puddles(get(), &target, &frame, drawn));
  }

  /// Draws nothing, and finds disjoint rectangles that hold all that the frame would draw on a picture of this size.
  template <std::uint32_t Capacity>
  Status find_warp_puddles(std::uint32_t width, std::uint32_t height, const Frame& frame, const Groups& groups,
                           Rects<Capacity>& found) const noexcept {
    return find_warp_puddles(width, height, groups.attached_to(frame), found);
  }

  /// The same for the groups that `frame` points to.
  template <std::uint32_t Capacity>
  Status find_warp_puddles(std::uint32_t width, std::uint32_t height, const Frame& frame,
                           Rects<Capacity>& found) const noexcept {
    return Status(pv_find_warp_puddles(get(), width, height, &frame, found.rects_, Capacity, &found.count_));
  }

  [[nodiscard]] double vignette_opacity() const noexcept { return pv_get_vignette_opacity(get()); }

  /// Clamps to [0, 1] and returns the opacity now in force.
  double set_vignette_opacity(double opacity) noexcept { return pv_set_vignette_opacity(get(), opacity); }

  /// Takes the opacity from a URL or query such as "?vignette=40".
  Status init_vignette_from_url(const char* url) noexcept { return Status(pv_init_vignette_from_url(get(), url)); }
  Status init_vignette_from_url(const std::string& url) noexcept { return init_vignette_from_url(url.c_str()); }

  /// The style in force, to change and set again; it converts to a VignetteStyle, as the puddles' does to a
  /// PuddleStyle. A false renderer gives one that every setter refuses.
  [[nodiscard]] PvVignetteStyle vignette_style() const noexcept { return read<PvVignetteStyle>(pv_get_vignette_style); }
  Status set_vignette_style(const PvVignetteStyle& style) noexcept {
    return Status(pv_set_vignette_style(get(), &style));
  }
  Status set_vignette_style(detail::Text text) noexcept {
    VignetteStyle style;
    const Status parsed = style.parse(text);
    return parsed ? set_vignette_style(style) : parsed;
  }
  Status reset_vignette_style() noexcept { return Status(pv_set_vignette_style(get(), nullptr)); }

  /// Slot 0, which a group has unless it is given another. Text may be just a preset's name, such as "deep".
  [[nodiscard]] PvPuddleStyle puddle_style() const noexcept { return read<PvPuddleStyle>(pv_get_puddle_style); }
  Status set_puddle_style(const PvPuddleStyle& style) noexcept { return Status(pv_set_puddle_style(get(), &style)); }
  Status set_puddle_style(detail::Text text) noexcept { return set_puddle_style_at(0, text); }
  Status reset_puddle_style() noexcept { return reset_puddle_style_at(0); }

  /// Any slot below PV_STYLE_SLOTS. Reading another gives a style that every setter refuses.
  [[nodiscard]] PuddleStyle puddle_style_at(std::uint32_t slot) const noexcept {
    return read<PvPuddleStyle>(pv_get_puddle_style_at, slot);
  }
  Status set_puddle_style_at(std::uint32_t slot, const PvPuddleStyle& style) noexcept {
    return Status(pv_set_puddle_style_at(get(), slot, &style));
  }
  Status set_puddle_style_at(std::uint32_t slot, detail::Text text) noexcept {
    PuddleStyle style;
    const Status parsed = style.parse(text);
    return parsed ? set_puddle_style_at(slot, style) : parsed;
  }
  Status reset_puddle_style_at(std::uint32_t slot) noexcept {
    return Status(pv_set_puddle_style_at(get(), slot, nullptr));
  }

  /// The slot's puddles show a copy of `picture` in place of the nebula, until it is reset.
  Status set_puddle_picture(std::uint32_t slot, const Picture& picture) noexcept {
    return Status(pv_set_puddle_picture(get(), slot, &picture));
  }
  Status reset_puddle_picture(std::uint32_t slot) noexcept {
    return Status(pv_set_puddle_picture(get(), slot, nullptr));
  }

  /// 1, the default, draws on the calling thread alone; 0 is one thread a core.
  Status set_threads(std::uint32_t count) noexcept { return Status(pv_set_threads(get(), count)); }

  /// Builds every slot's nebula now, so that the first draw need not.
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

  template <class Style, class Getter, class... Slot>
  Style read(Getter getter, Slot... slot) const noexcept {
    Style style{};
    style.struct_size = sizeof style;
    return getter(get(), slot..., &style) == PV_OK ? style : Style{};
  }

  std::unique_ptr<PvRenderer, Destroy> handle_;
};

}  // namespace pv

#endif  // PUDDLE_VIGNETTE_HPP
