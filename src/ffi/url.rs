//! The `vignette` parameter of a URL.

/// The value of the first `vignette` parameter, if it is a decimal number.
pub(super) fn vignette_percent(url: &[u8]) -> Option<f64> {
    let (_, value) =
        form_urlencoded::parse(query(url)?).find(|(key, _)| key.trim().eq_ignore_ascii_case("vignette"))?;
    let value = value.trim();
    let number = value.strip_suffix('%').unwrap_or(value).trim_end();
    // `parse` also takes "inf" and "NaN", which have no digit.
    number.parse().ok().filter(|_| number.contains(|letter: char| letter.is_ascii_digit()))
}

fn query(url: &[u8]) -> Option<&[u8]> {
    let url = url.trim_ascii().split(|&byte| byte == b'#').next()?;
    // A bare query reaches the end of its first key before anything that belongs to an address.
    let is_bare = matches!(url.iter().find(|byte| b"=&:/?".contains(byte)), Some(b'=' | b'&'));
    if is_bare { Some(url) } else { url.splitn(2, |&byte| byte == b'?').nth(1) }
}
