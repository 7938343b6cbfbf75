//! Templates: colour signatures of small patches of the screen.
//!
//! Comparing pixels fails here. Every board tints what lies on it, lettering changes with the
//! language, and correlation is blind to dimming, which is what tells a live button from a dead one.

use serde::{Deserialize, Serialize};

use super::frame::{Frame, Rgb, sample};
use super::layout::Layout;
use super::units::{Area, Band, Hues, Share};

/// A patch is sampled on a grid of this many columns and rows.
const GRID: u32 = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Template {
    /// Each of these must match.
    all: Vec<Patch>,
    /// At least half of these must.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    most: Vec<Patch>,
}

impl Template {
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        self.all.iter().chain(&self.most).map(|patch| patch.area)
    }

    /// How well the frames match: 1 is just enough, and 0 is nothing alike or not captured.
    pub fn score(&self, layout: &Layout, frames: &[Frame]) -> f64 {
        let score = |patch: &Patch| patch.score(layout, frames);
        let mut most: Vec<f64> = self.most.iter().map(score).collect();
        most.sort_by(f64::total_cmp);
        let median = most.get(most.len() / 2).copied();
        self.all.iter().map(score).chain(median).reduce(f64::min).unwrap_or(0.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Patch {
    area: Area,
    #[serde(default)]
    hue: Hues,
    #[serde(default)]
    saturation: Band<1>,
    #[serde(default)]
    value: Band<1>,
    /// How much of the area must have such a colour.
    #[serde(default = "half")]
    share: Share,
    /// The standard deviation of value: low for cloth, high for lettering.
    #[serde(default)]
    contrast: Band<1>,
}

fn half() -> Share {
    Share(0.5)
}

impl Patch {
    fn score(&self, layout: &Layout, frames: &[Frame]) -> f64 {
        let Some(colours) = sample(frames, layout.region(self.area), GRID, GRID) else {
            return 0.0;
        };
        let colours: Vec<Hsv> = colours.into_iter().map(Hsv::from).collect();
        let mean =
            |of: &dyn Fn(&Hsv) -> f64| colours.iter().map(of).sum::<f64>() / colours.len() as f64;
        let value = mean(&|colour| colour.value);
        let contrast = mean(&|colour| (colour.value - value).powi(2)).sqrt();
        if !self.contrast.contains(contrast) {
            return 0.0;
        }
        mean(&|colour| self.admits(colour).into()) / self.share.0
    }

    fn admits(&self, colour: &Hsv) -> bool {
        self.hue.contains(colour.hue)
            && self.saturation.contains(colour.saturation)
            && self.value.contains(colour.value)
    }
}

struct Hsv {
    hue: f64,
    saturation: f64,
    value: f64,
}

impl From<Rgb> for Hsv {
    fn from(rgb @ [r, g, b]: Rgb) -> Self {
        let max = r.max(g).max(b);
        let chroma = f64::from(max - r.min(g).min(b));
        let [red, green, blue] = rgb.map(f64::from);
        let sixths = match max {
            _ if chroma == 0.0 => 0.0,
            _ if max == r => (green - blue) / chroma + if g < b { 6.0 } else { 0.0 },
            _ if max == g => (blue - red) / chroma + 2.0,
            _ => (red - green) / chroma + 4.0,
        };
        let max = f64::from(max);
        Self { hue: 60.0 * sixths, saturation: chroma / max.max(1.0), value: max / 255.0 }
    }
}
