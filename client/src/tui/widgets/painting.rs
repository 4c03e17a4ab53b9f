//! Shapes in colour, shown with block characters.
//!
//! A painting is measured in square pixels: one column wide, and half a row tall. Each character is
//! sampled 8 by 8, and becomes the block element that best divides its colours.

use std::collections::BTreeMap;

use ratatui::style::Color;

use super::area::Area;

/// One bit for each sample of a character, row by row from the top left.
type Mask = u64;

const EVERY_ROW: Mask = 0x0101_0101_0101_0101;
const UPPER: Mask = 0xffff_ffff;
const LEFT: Mask = 0x0f * EVERY_ROW;

/// With the two colours exchanged, these give the other block elements too.
const BLOCKS: [(&str, Mask); 19] = [
    ("▄", !UPPER),
    ("▌", LEFT),
    ("▁", !0 << 56),
    ("▂", !0 << 48),
    ("▃", !0 << 40),
    ("▅", !0 << 24),
    ("▆", !0 << 16),
    ("▇", !0 << 8),
    ("▏", EVERY_ROW),
    ("▎", 0x03 * EVERY_ROW),
    ("▍", 0x07 * EVERY_ROW),
    ("▋", 0x1f * EVERY_ROW),
    ("▊", 0x3f * EVERY_ROW),
    ("▉", 0x7f * EVERY_ROW),
    ("▘", UPPER & LEFT),
    ("▝", UPPER & !LEFT),
    ("▖", !UPPER & LEFT),
    ("▗", !UPPER & !LEFT),
    ("▚", !(UPPER ^ LEFT)),
];

/// A place in a painting.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pixel {
    pub x: f32,
    pub y: f32,
}

impl Pixel {
    pub fn top_left(area: Area) -> Self {
        Self {
            x: area.x as f32,
            y: 2.0 * area.y as f32,
        }
    }

    pub fn centre(area: Area) -> Self {
        Self::top_left(area).offset(area.w as f32 / 2.0, area.h as f32)
    }

    pub fn offset(self, x: f32, y: f32) -> Self {
        Self {
            x: self.x + x,
            y: self.y + y,
        }
    }

    /// The place `share` of the way to another.
    pub fn towards(self, to: Self, share: f32) -> Self {
        self.offset((to.x - self.x) * share, (to.y - self.y) * share)
    }
}

/// One character of a painting.
#[derive(Debug, PartialEq)]
pub(super) struct Block {
    pub symbol: &'static str,
    pub front: Color,
    pub back: Color,
}

/// What covers one character. No two masks overlap.
#[derive(Default)]
pub(super) struct Layers(Vec<(Mask, Color)>);

impl Layers {
    fn cover(&mut self, mask: Mask, colour: Color) {
        for layer in &mut self.0 {
            layer.0 &= !mask;
        }
        match self.0.iter_mut().find(|layer| layer.1 == colour) {
            Some(layer) => layer.0 |= mask,
            None => self.0.push((mask, colour)),
        }
    }

    /// The colour with the most samples in `part`, and how many it has.
    fn main_colour(&self, part: Mask) -> (Color, u32) {
        let counts = self.0.iter();
        let counts = counts.map(|&(mask, colour)| (colour, (mask & part).count_ones()));
        counts.max_by_key(|&(_, count)| count).unwrap_or_default()
    }

    /// The character that shows these layers best, over what was there before. `None` if they are too slight to show.
    pub(super) fn over(mut self, ground: Color) -> Option<Block> {
        let covered = self.0.iter().fold(0, |all, layer| all | layer.0);
        self.cover(!covered, ground);
        let wrong = |mask: Mask| 64 - self.main_colour(mask).1 - self.main_colour(!mask).1;
        let (symbol, mask) = BLOCKS.into_iter().min_by_key(|&(_, mask)| wrong(mask))?;
        let (front, back) = (self.main_colour(mask).0, self.main_colour(!mask).0);
        let symbol = if front == back { " " } else { symbol };
        let shows = front != ground || back != ground || covered == !0;
        shows.then_some(Block {
            symbol,
            front,
            back,
        })
    }
}

/// Shapes, the later over the earlier. [`Canvas::paint`](super::Canvas::paint) shows them.
#[derive(Default)]
pub struct Painting {
    /// By column and row.
    pub(super) cells: BTreeMap<(i32, i32), Layers>,
}

impl Painting {
    /// Fills, on each line of samples from `top` to `bottom`, the stretches that `spans` gives for it.
    fn fill<S>(&mut self, top: f32, bottom: f32, colour: Color, spans: impl Fn(f32) -> S)
    where
        S: IntoIterator<Item = (f32, f32)>,
    {
        let mut masks = BTreeMap::<(i32, i32), Mask>::new();
        for line in (top * 4.0).round() as i32..(bottom * 4.0).round() as i32 {
            for (left, right) in spans((line as f32 + 0.5) / 4.0) {
                let [left, right] = [left, right].map(|x| (x * 8.0).round() as i32);
                for column in left.div_euclid(8)..(right + 7).div_euclid(8) {
                    let [from, to] = [left, right].map(|x| (x - 8 * column).clamp(0, 8));
                    let samples: Mask = ((1 << to) - 1) & !((1 << from) - 1);
                    let mask = masks.entry((column, line.div_euclid(8))).or_default();
                    *mask |= samples << (8 * line.rem_euclid(8));
                }
            }
        }
        for (cell, mask) in masks {
            self.cells.entry(cell).or_default().cover(mask, colour);
        }
    }

    pub fn rectangle(&mut self, corner: Pixel, w: f32, h: f32, colour: Color) {
        self.fill(corner.y, corner.y + h, colour, |_| {
            [(corner.x, corner.x + w)]
        });
    }

    pub fn disc(&mut self, centre: Pixel, radius: f32, colour: Color) {
        self.fill(centre.y - radius, centre.y + radius, colour, |y| {
            let half = (radius.powi(2) - (y - centre.y).powi(2)).max(0.0).sqrt();
            [(centre.x - half, centre.x + half)]
        });
    }

    pub fn polygon(&mut self, corners: &[Pixel], colour: Color) {
        let heights = || corners.iter().map(|corner| corner.y);
        let (Some(top), Some(bottom)) = (heights().reduce(f32::min), heights().reduce(f32::max))
        else {
            return;
        };
        self.fill(top, bottom, colour, |y| {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let mut crossings: Vec<f32> = edges
                .filter(|(a, b)| (a.y <= y) != (b.y <= y))
                .map(|(a, b)| a.towards(*b, (y - a.y) / (b.y - a.y)).x)
                .collect();
            crossings.sort_by(f32::total_cmp);
            let pairs = crossings.chunks_exact(2);
            pairs.map(|pair| (pair[0], pair[1])).collect::<Vec<_>>()
        });
    }

    pub fn arrow(&mut self, from: Pixel, to: Pixel, thickness: f32, colour: Color) {
        let length = (to.x - from.x).hypot(to.y - from.y).max(1.0);
        let (dx, dy) = ((to.x - from.x) / length, (to.y - from.y) / length);
        let tip = length;
        let neck = (tip - 2.0 * thickness - 2.0).max(0.0);
        let (shaft, barb) = (thickness / 2.0, 1.2 * thickness + 1.4);
        let outline = [
            (0.0, shaft),
            (neck, shaft),
            (neck, barb),
            (tip, 0.0),
            (neck, -barb),
            (neck, -shaft),
            (0.0, -shaft),
        ];
        let place = |(along, aside)| from.offset(along * dx - aside * dy, along * dy + aside * dx);
        self.polygon(&outline.map(place), colour);
    }

    /// Pixel art, one letter a pixel, each made `scale` times as large. A letter with no paint is left clear.
    pub fn sprite(
        &mut self,
        corner: Pixel,
        rows: &[impl AsRef<str>],
        scale: i32,
        paint: impl Fn(char) -> Option<Color>,
    ) {
        let size = scale as f32;
        for (row, letters) in rows.iter().enumerate() {
            for (column, letter) in letters.as_ref().chars().enumerate() {
                if let Some(colour) = paint(letter) {
                    let place = corner.offset(column as f32 * size, row as f32 * size);
                    self.rectangle(place, size, size, colour);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_becomes_the_block_element_that_has_it() {
        let mut painting = Painting::default();
        let corner = Pixel { x: -1.0, y: 0.5 };
        painting.rectangle(corner, 1.0, 3.5, Color::Red);
        painting.rectangle(corner.offset(1.0, 1.5), 0.25, 2.0, Color::Red);
        let blocks = painting.cells.into_iter().map(|(cell, layers)| {
            let block = layers.over(Color::Blue).unwrap();
            (cell, block.symbol, block.back)
        });
        assert_eq!(
            blocks.collect::<Vec<_>>(),
            [
                ((-1, 0), "▆", Color::Blue),
                ((-1, 1), " ", Color::Red),
                ((0, 1), "▎", Color::Blue)
            ]
        );
    }
}
