//! What drawings in SVG share.

/// Printable text as the content of an element. XML has no spelling for U+FFFE and U+FFFF.
pub(crate) fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
