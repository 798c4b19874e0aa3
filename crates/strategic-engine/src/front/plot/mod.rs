//! Plots in SVG. Each needs no other file, and brings its own background, so it reads on any page.

mod axis;
pub(crate) mod map;
pub(crate) mod scatter;

use axis::Axis;

use crate::front::text::svg::escaped;
use crate::{Output, Result};

const STYLE: &str = "\
.paper{fill:#fff}text{fill:#24292f}.grid{stroke:#d8dee4}.axis{stroke:#57606a}\
.known,.loss{fill:#0b62c4}.win{fill:#f0a35e}.draw{fill:#afb8c1}.on-loss{fill:#fff}.unknown{stroke:#b54700;stroke-width:2}
@media (prefers-color-scheme:dark){\
.paper{fill:#0d1117}text{fill:#e6edf3}.grid{stroke:#30363d}.axis{stroke:#9198a1}\
.known,.loss{fill:#58a6ff}.win{fill:#9a4b0c}.draw{fill:#484f58}.on-loss{fill:#0d1117}.unknown{stroke:#ffa657}}";

/// The words on a plot. All are printable.
pub(crate) struct Labels<'a> {
    pub(crate) title: &'a str,
    pub(crate) subtitle: &'a str,
    /// What goes across, and what goes up.
    pub(crate) axes: [&'a str; 2],
}

impl Labels<'_> {
    /// Opens a picture of that size, and writes the words. `about` is for those who cannot see it.
    fn begin(
        &self,
        about: &str,
        [width, height]: [f64; 2],
        [x, y]: [&Axis; 2],
        out: &mut Output<'_>,
    ) -> Result<()> {
        let [about, title, subtitle, across, up] =
            [about, self.title, self.subtitle, self.axes[0], self.axes[1]].map(escaped);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="12" role="img">
<title>{about}</title>
<style>{STYLE}</style>
<rect class="paper" width="{width:.0}" height="{height:.0}"/>
<text x="16" y="30" font-size="16" font-weight="bold">{title}</text>
<text x="16" y="50">{subtitle}</text>
<text transform="translate(24 {:.1}) rotate(-90)" text-anchor="middle">{up}</text>
<text x="{:.1}" y="{:.1}" text-anchor="middle" font-style="italic">{across}</text>"#,
            y.from.midpoint(y.to),
            x.from.midpoint(x.to),
            height - 14.0,
        )
    }
}
