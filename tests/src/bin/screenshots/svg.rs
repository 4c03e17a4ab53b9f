//! A terminal's screens as SVG: one, or several in a loop.

use std::{collections::BTreeMap, fmt::Write, time::Duration};

use anyhow::Result;
use vt100::{Cell, Color, Screen};

/// A character's width and height. Both divide by eight, for the block elements.
const WIDTH: u32 = 8;
const HEIGHT: u32 = 16;
const MARGIN: u32 = 10;

/// Left, top, width and height within a character.
type Shape = [u32; 4];

/// Block and line characters as rectangles, since fonts leave gaps between them.
fn shapes(symbol: char) -> Vec<Shape> {
    let line = |set: &str, thick: u32| {
        let joints = [
            "lr", "ud", "rd", "ld", "ru", "lu", "udr", "udl", "lrd", "lru", "lrud",
        ];
        let (x, y) = ((WIDTH - thick) / 2, (HEIGHT - thick) / 2);
        let arm = |side| match side {
            'l' => [0, y, x + thick, thick],
            'r' => [x, y, WIDTH - x, thick],
            'u' => [x, 0, thick, y + thick],
            _ => [x, y, thick, HEIGHT - y],
        };
        let index = set.chars().position(|known| known == symbol)?;
        Some(joints[index].chars().map(arm).collect())
    };
    let (half_width, half_height) = (WIDTH / 2, HEIGHT / 2);
    match symbol {
        '▁'..='█' => {
            let height = (symbol as u32 - '▀' as u32) * HEIGHT / 8;
            vec![[0, HEIGHT - height, WIDTH, height]]
        }
        '▉'..='▏' => vec![[0, 0, ('▐' as u32 - symbol as u32) * WIDTH / 8, HEIGHT]],
        '▀' => vec![[0, 0, WIDTH, half_height]],
        '▐' => vec![[half_width, 0, half_width, HEIGHT]],
        '▖'..='▟' => {
            let quarters = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14][symbol as usize - '▖' as usize];
            let quarter = |bit: u32| {
                [
                    bit % 2 * half_width,
                    bit / 2 * half_height,
                    half_width,
                    half_height,
                ]
            };
            (0..4u32)
                .filter(|bit| quarters >> bit & 1 == 1)
                .map(quarter)
                .collect()
        }
        _ => line("─│╭╮╰╯├┤┬┴┼", 1)
            .or_else(|| line("━┃", 2))
            .unwrap_or_default(),
    }
}

/// The pictures are taken in true colour, in which the client names every colour that shows.
fn hex(colour: Color) -> String {
    match colour {
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        Color::Default | Color::Idx(_) => "gray".into(),
    }
}

fn front_and_back(cell: &Cell) -> (String, String) {
    let (front, back) = (hex(cell.fgcolor()), hex(cell.bgcolor()));
    if cell.inverse() {
        (back, front)
    } else {
        (front, back)
    }
}

/// Rectangles of one colour. Those that continue each other along a row are made one.
#[derive(Default)]
struct Layer(BTreeMap<String, Vec<Shape>>);

impl Layer {
    fn add(&mut self, colour: &str, [x, y, w, h]: Shape) {
        let shapes = self.0.entry(colour.into()).or_default();
        match shapes.last_mut() {
            Some(last) if [last[0] + last[2], last[1], last[3]] == [x, y, h] => last[2] += w,
            _ => shapes.push([x, y, w, h]),
        }
    }

    fn write(&self, svg: &mut String) -> Result<()> {
        for (colour, shapes) in &self.0 {
            write!(svg, r#"<path fill="{colour}" d=""#)?;
            for [x, y, w, h] in shapes {
                write!(svg, "M{x} {y}h{w}v{h}h-{w}z")?;
            }
            writeln!(svg, r#""/>"#)?;
        }
        Ok(())
    }
}

/// The cells of `screen` that differ from those of the one before.
fn write_cells(svg: &mut String, screen: &Screen, before: Option<&Screen>) -> Result<()> {
    let (rows, columns) = screen.size();
    let (mut backs, mut fronts) = (Layer::default(), Layer::default());
    let mut texts = BTreeMap::<_, (Vec<String>, String)>::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let is_new =
            |cell: &&Cell| before.and_then(|before| before.cell(row, column)) != Some(cell);
        let Some(cell) = screen.cell(row, column).filter(is_new) else {
            continue;
        };
        let (x, y) = (
            MARGIN + u32::from(column) * WIDTH,
            MARGIN + u32::from(row) * HEIGHT,
        );
        let (front, back) = front_and_back(cell);
        backs.add(&back, [x, y, WIDTH, HEIGHT]);
        let symbol = cell.contents().chars().next().unwrap_or(' ');
        let drawn = shapes(symbol);
        if drawn.is_empty() && symbol != ' ' && front != back {
            let (places, letters) = texts.entry((y, front, cell.bold())).or_default();
            places.push(x.to_string());
            letters.push(symbol);
        } else {
            for [left, top, w, h] in drawn {
                fronts.add(&front, [x + left, y + top, w, h]);
            }
        }
    }
    backs.write(svg)?;
    fronts.write(svg)?;
    for ((y, colour, is_bold), (places, letters)) in texts {
        let (x, y) = (places.join(" "), y + 12);
        let weight = if is_bold {
            r#" font-weight="bold""#
        } else {
            ""
        };
        let letters = letters.replace('&', "&amp;").replace('<', "&lt;");
        writeln!(
            svg,
            r#"<text x="{x}" y="{y}" fill="{colour}"{weight}>{letters}</text>"#
        )?;
    }
    Ok(())
}

/// Each screen shows for its time, and then all begin again. One screen alone is a still.
pub fn film(frames: &[(Screen, Duration)]) -> Result<String> {
    let (first, _) = &frames[0];
    let (rows, columns) = first.size();
    let width = u32::from(columns) * WIDTH + 2 * MARGIN;
    let height = u32::from(rows) * HEIGHT + 2 * MARGIN;
    let paper = hex(first
        .cell(rows - 1, 0)
        .map(Cell::bgcolor)
        .unwrap_or_default());
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"{paper}\"/>\n<g shape-rendering=\"crispEdges\">\n"
    );
    write_cells(&mut svg, first, None)?;
    let total: Duration = frames.iter().map(|(_, time)| time).sum();
    let mut start = Duration::ZERO;
    for ((before, time), (screen, _)) in frames.iter().zip(&frames[1..]) {
        start += *time;
        let (from, seconds) = (start.div_duration_f32(total), total.as_secs_f32());
        writeln!(
            svg,
            r#"<g opacity="0"><animate attributeName="opacity" values="0;1" keyTimes="0;{from:.4}" calcMode="discrete" dur="{seconds}s" repeatCount="indefinite"/>"#
        )?;
        write_cells(&mut svg, screen, Some(before))?;
        svg += "</g>\n";
    }
    Ok(svg + "</g>\n</svg>\n")
}
