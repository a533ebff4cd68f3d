//! A short message in a fixed buffer. It needs no allocation, and no destructor to keep the library from unloading.

use std::fmt::{self, Write};

/// UTF-8, and then zeros: at least one, so that C can read it in place.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Message([u8; Self::SIZE]);

impl Message {
    const SIZE: usize = 256;
    pub const EMPTY: Self = Self([0; Self::SIZE]);

    /// Text that is too long is cut between two characters.
    pub fn new(text: fmt::Arguments) -> Self {
        let mut message = Self::EMPTY;
        // The only error is that the text was cut.
        let _ = message.write_fmt(text);
        message
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0[..self.len()]).unwrap_or_default()
    }

    fn len(&self) -> usize {
        self.0.iter().take_while(|&&byte| byte != 0).count()
    }
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // Users' text is quoted after decoding, so it may hold a zero, which would end the message for C.
        for (index, part) in text.split('\0').enumerate() {
            for piece in [if index > 0 { "\\0" } else { "" }, part] {
                let start = self.len();
                let fitting = &piece[..piece.floor_char_boundary(Self::SIZE - 1 - start)];
                self.0[start..][..fitting.len()].copy_from_slice(fitting.as_bytes());
                if fitting.len() < piece.len() {
                    return Err(fmt::Error);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_message_is_cut_between_characters_and_still_terminated() {
        for (letter, padding) in ["x", "é", "色", "🌊"].into_iter().flat_map(|letter| (0..4).map(move |n| (letter, n)))
        {
            let text = " ".repeat(padding) + &letter.repeat(999);
            let message = Message::new(format_args!("{text}{}", '!'));
            assert!(text.starts_with(message.as_str()));
            assert!((Message::SIZE - letter.len()..Message::SIZE).contains(&message.as_str().len()));
        }
    }

    #[test]
    fn a_zero_does_not_end_the_message() {
        assert_eq!(Message::new(format_args!("`{}` is unknown", "a\0b")).as_str(), "`a\\0b` is unknown");
    }
}
