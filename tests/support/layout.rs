//! A picture's bytes as a host may hold them.

use puddle_vignette::ffi::*;

use super::Picture;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub format: u32,
    /// Bytes before the first row.
    pub offset: usize,
    /// Bytes after each row.
    pub padding: usize,
    pub bottom_up: bool,
}

impl Layout {
    /// With guard bytes before, between and after the rows.
    pub fn bytes(self, picture: &Picture) -> Vec<u8> {
        let (stride, depth) = (self.stride(picture.width), self.depth());
        let mut memory = vec![0xa5; self.offset + stride * picture.height + 64];
        for (x, y, [r, g, b, a]) in picture.enumerate() {
            let at = self.offset + stride * if self.bottom_up { picture.height - 1 - y } else { y } + depth * x;
            let pixel =
                if matches!(self.format, PV_FORMAT_BGRA8 | PV_FORMAT_BGR8) { [b, g, r, a] } else { [r, g, b, a] };
            memory[at..at + depth].copy_from_slice(&pixel[..depth]);
        }
        memory
    }

    /// Points a target at what `bytes` made of a picture of this size.
    pub fn target(self, memory: &mut [u8], [width, height]: [usize; 2], target: PvTarget) -> PvTarget {
        let (pixels, stride) = (memory[self.offset..].as_mut_ptr(), self.stride(width));
        let flags = target.flags | if self.bottom_up { PV_TARGET_BOTTOM_UP } else { 0 };
        PvTarget { pixels, size: stride * height - self.padding, stride, flags, format: self.format, ..target }
    }

    fn depth(self) -> usize {
        if matches!(self.format, PV_FORMAT_RGB8 | PV_FORMAT_BGR8) { 3 } else { 4 }
    }

    fn stride(self, width: usize) -> usize {
        width * self.depth() + self.padding
    }
}
