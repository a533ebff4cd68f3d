//! The caller's memory: stride, row order, channel order, alpha and clip.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::slice;

use crate::geometry::Rect;

/// Four bytes, of any alignment.
pub type Pixel = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelOrder {
    Rgba,
    Bgra,
}

impl ChannelOrder {
    /// Red, green and blue, in the order of their bytes.
    #[inline(always)]
    pub fn arrange<T>(self, [red, green, blue]: [T; 3]) -> [T; 3] {
        if self == Self::Bgra { [blue, green, red] } else { [red, green, blue] }
    }
}

/// What the fourth byte means; see `PV_ALPHA_*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    Premultiplied,
    Straight,
    Ignored,
    Layer,
}

/// What a pixel's bytes mean.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub order: ChannelOrder,
    pub alpha: Alpha,
    /// The old bytes mean nothing: start from [`Self::blank`], and do not read them.
    pub clear: bool,
}

impl Format {
    /// A cleared pixel.
    pub fn blank(self) -> Pixel {
        [0, 0, 0, if self.alpha == Alpha::Ignored { 255 } else { 0 }]
    }
}

/// Where the rows are.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    /// In bytes.
    pub stride: usize,
    pub bottom_up: bool,
}

/// The right to draw into one clip of a picture.
///
/// Other threads may hold other clips of the same buffer, so no reference ever spans more than one row of the clip.
pub struct Target<'a> {
    pixels: *mut u8,
    layout: Layout,
    format: Format,
    clip: Rect,
    memory: PhantomData<&'a mut [u8]>,
}

// SAFETY: a target is the only way to the pixels of its clip, like a `&mut` to them.
unsafe impl Send for Target<'_> {}

impl<'a> Target<'a> {
    /// # Safety
    /// Rows must not overlap, and for `'a` the pixels within the clip must be writable and used by nothing else.
    pub unsafe fn from_raw(pixels: *mut u8, layout: Layout, format: Format, clip: Option<Rect>) -> Self {
        let whole = Rect::sized(layout.width, layout.height);
        Self { pixels, layout, format, clip: whole.intersection(clip.unwrap_or(whole)), memory: PhantomData }
    }

    /// A picture of `width` x `height` RGBA pixels at the left of equally long rows.
    pub fn over(pixels: &'a mut [Pixel], width: usize, height: usize, alpha: Alpha) -> Self {
        let row = pixels.len() / height;
        assert!(row >= width);
        let layout = Layout { width, height, stride: row * size_of::<Pixel>(), bottom_up: false };
        let format = Format { order: ChannelOrder::Rgba, alpha, clear: false };
        // SAFETY: the slice holds every row, and is borrowed for `'a`.
        unsafe { Self::from_raw(pixels.as_mut_ptr().cast(), layout, format, None) }
    }

    /// The whole picture, whatever the clip.
    pub fn picture(&self) -> Rect {
        Rect::sized(self.layout.width, self.layout.height)
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Bytes from a pixel to the one below it.
    pub fn row_step(&self) -> isize {
        let stride = self.layout.stride as isize;
        if self.layout.bottom_up { stride.wrapping_neg() } else { stride }
    }

    /// Splits off the part of the clip that is above row `y`.
    pub fn take_above(&mut self, y: usize) -> Self {
        let above = Rect { bottom: y.clamp(self.clip.top, self.clip.bottom), ..self.clip };
        self.clip.top = above.bottom;
        Self { clip: above, ..*self }
    }

    /// Splits off the part of the clip from row `y` down.
    pub fn take_below(&mut self, y: usize) -> Self {
        let above = self.take_above(y);
        std::mem::replace(self, above)
    }

    /// The pixels from (`x`, `y`) on, if they are all within the clip.
    #[inline(always)]
    pub fn patch<const W: usize, const H: usize>(&mut self, x: usize, y: usize) -> Option<Patch<'_, W, H>> {
        let is_within = self.clip.holds(Rect { left: x, top: y, right: x + W, bottom: y + H });
        is_within.then(|| Patch { first: self.address(x, y), row_step: self.row_step(), memory: PhantomData })
    }

    /// Each row's y and its pixels within the clip, from the picture's top down.
    pub fn rows(&mut self) -> impl DoubleEndedIterator<Item = (usize, &mut [Pixel])> {
        let Rect { left, top, right, bottom } = self.clip;
        // SAFETY: the clip is within the picture, each row is yielded once, and `self` stays borrowed.
        (top..bottom).map(move |y| (y, unsafe { slice::from_raw_parts_mut(self.address(left, y), right - left) }))
    }

    /// Of a pixel of the picture. Outside the clip it may not be read or written.
    #[inline(always)]
    pub fn address(&self, x: usize, y: usize) -> *mut Pixel {
        let row = if self.layout.bottom_up { self.layout.height - 1 - y } else { y };
        self.pixels.wrapping_add(row * self.layout.stride).cast::<Pixel>().wrapping_add(x)
    }
}

/// `W` x `H` pixels whose bounds were checked once.
pub struct Patch<'a, const W: usize, const H: usize> {
    first: *mut Pixel,
    /// In bytes.
    row_step: isize,
    memory: PhantomData<&'a mut [u8]>,
}

impl<'a, const W: usize, const H: usize> Patch<'a, W, H> {
    pub fn over(rows: &'a mut [[Pixel; W]; H]) -> Self {
        Self { first: rows.as_mut_ptr().cast(), row_step: size_of::<[Pixel; W]>() as isize, memory: PhantomData }
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Patch<'_, W, H> {
        Patch { ..*self }
    }

    /// The `X` x `Y` pixels from (`x`, `y`) on.
    #[inline(always)]
    pub fn part<const X: usize, const Y: usize>(&mut self, x: usize, y: usize) -> Patch<'_, X, Y> {
        assert!(x <= W - X && y <= H - Y);
        let first = self.first.wrapping_byte_offset(y as isize * self.row_step).wrapping_add(x);
        Patch { first, row_step: self.row_step, memory: PhantomData }
    }

    #[inline(always)]
    pub fn row(&mut self, y: usize) -> &mut [Pixel; W] {
        assert!(y < H);
        // SAFETY: each of the `H` rows has `W` pixels that only this patch may use, and `self` stays borrowed.
        unsafe { &mut *self.first.byte_offset(y as isize * self.row_step).cast() }
    }
}
