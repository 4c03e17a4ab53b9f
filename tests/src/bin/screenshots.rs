//! Plays the real client in a pseudo-terminal, and writes its screens as SVG to the folder given, or to
//! `docs/screens`.

use std::{fmt::Write, fs, path::PathBuf};

use anyhow::Result;
use parlor_tests::{Server, Terminal, User};
use serde_json::json;
use vt100::{Color, Screen};

const CELL: (f32, f32) = (9.0, 18.0);
const PAPER: &str = "#15171c";
const INK: &str = "#d8dbe2";
const PALETTE: [&str; 16] = [
    "#15171c", "#e5646e", "#7fc975", "#e5c07b", "#4d84d9", "#c678dd", "#56b6c2", "#d8dbe2",
    "#6b7280", "#ff7b86", "#9be08f", "#f0d197", "#61afef", "#de9bf0", "#7fd5e0", "#ffffff",
];

/// Block and line characters as rectangles in a unit cell, since fonts leave gaps between them.
fn shapes(symbol: char) -> Vec<[f32; 4]> {
    let arms = |sides: &str, thick: f32| -> Vec<[f32; 4]> {
        let (w, h) = (thick / CELL.0, thick / CELL.1);
        let (x, y) = (0.5 - w / 2.0, 0.5 - h / 2.0);
        let arm = |side| match side {
            'l' => [0.0, y, x + w, h],
            'r' => [x, y, 1.0 - x, h],
            'u' => [x, 0.0, w, y + h],
            _ => [x, y, w, 1.0 - y],
        };
        sides.chars().map(arm).collect()
    };
    let joints = [
        "lr", "ud", "rd", "ld", "ru", "lu", "udr", "udl", "lrd", "lru", "lrud", "u", "d", "l",
    ];
    let line = |set: &str, thick| {
        set.chars()
            .position(|known| known == symbol)
            .map(|index| arms(joints[index], thick))
    };
    match symbol {
        '▁'..='█' => {
            let height = (symbol as u32 - '▀' as u32) as f32 / 8.0;
            vec![[0.0, 1.0 - height, 1.0, height]]
        }
        '▀' => vec![[0.0, 0.0, 1.0, 0.5]],
        '░' => vec![[0.0, 0.0, 1.0, 1.0]],
        '▌' => vec![[0.0, 0.0, 0.5, 1.0]],
        '▐' => vec![[0.5, 0.0, 0.5, 1.0]],
        '▖'..='▟' => {
            let quarters = [
                0b0100, 0b1000, 0b0001, 0b1101, 0b1001, 0b0111, 0b1011, 0b0010, 0b0110, 0b1110,
            ][symbol as usize - '▖' as usize];
            (0..4u8)
                .filter(|bit| quarters >> bit & 1 == 1)
                .map(|bit| [f32::from(bit % 2) / 2.0, f32::from(bit / 2) / 2.0, 0.5, 0.5])
                .collect()
        }
        _ => line("─│╭╮╰╯├┤┬┴┼", 1.0)
            .or_else(|| line("━┃┏┓┗┛┣┫┳┻╋╹╻╸", 3.0))
            .unwrap_or_default(),
    }
}

fn svg(screen: &Screen) -> Result<String> {
    let (rows, columns) = screen.size();
    let (width, height) = (
        f32::from(columns) * CELL.0 + 20.0,
        f32::from(rows) * CELL.1 + 20.0,
    );
    let (mut paths, mut texts) = (
        std::collections::BTreeMap::<_, String>::new(),
        String::new(),
    );
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let Some(cell) = screen.cell(row, column) else {
            continue;
        };
        let (x, y) = (
            10.0 + f32::from(column) * CELL.0,
            10.0 + f32::from(row) * CELL.1,
        );
        let colour = if let Color::Idx(index) = cell.fgcolor() {
            PALETTE[usize::from(index % 16)]
        } else {
            INK
        };
        let symbol = cell.contents().chars().next().unwrap_or(' ');
        let (ink, drawn) = (if cell.inverse() { PAPER } else { colour }, shapes(symbol));
        let opacity = if symbol == '░' {
            25
        } else if cell.dim() {
            55
        } else {
            100
        };
        let behind = cell
            .inverse()
            .then_some(((0, colour, 100), [0.0, 0.0, 1.0, 1.0]));
        for (layer, [left, top, w, h]) in behind
            .into_iter()
            .chain(drawn.iter().map(|&shape| ((1, ink, opacity), shape)))
        {
            let (left, top, w, h) = (x + left * CELL.0, y + top * CELL.1, w * CELL.0, h * CELL.1);
            write!(
                paths.entry(layer).or_default(),
                "M{left:.1} {top:.1}h{w:.1}v{h:.1}h-{w:.1}z"
            )?;
        }
        if drawn.is_empty() && symbol != ' ' {
            let text = cell.contents().replace('&', "&amp;").replace('<', "&lt;");
            let weight = if cell.bold() {
                r#" font-weight="bold""#
            } else {
                ""
            };
            let faded = if cell.dim() { r#" opacity=".55""# } else { "" };
            write!(
                texts,
                r#"<text x="{x}" y="{}" fill="{ink}"{weight}{faded}>{text}</text>"#,
                y + 14.0
            )?;
        }
    }
    let paths: String = paths
        .iter()
        .map(|((_, ink, opacity), d)| {
            format!("<path fill=\"{ink}\" opacity=\"{opacity}%\" d=\"{d}\"/>\n")
        })
        .collect();
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"15\">\n\
         <rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"{PAPER}\"/>\n{paths}{texts}\n</svg>\n"
    ))
}

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).map_or(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/screens").into(),
        PathBuf::from,
    );
    fs::create_dir_all(&folder)?;
    let shoot = |name: &str, terminal: &mut Terminal| -> Result<()> {
        Ok(fs::write(
            folder.join(format!("{name}.svg")),
            svg(terminal.settle().screen())?,
        )?)
    };
    let server = Server::start(&["--in-memory"]);
    let [ada, bob, cy] = ["ada", "bob", "cy"].map(User::new);
    let (mut opponent, mut watcher) = (bob.pipe(&server), cy.pipe(&server));

    let id = opponent.create(json!({"game": "onitama", "seats": ["open", "me"], "clock": "5+3"}));
    let mut terminal = Terminal::open(
        &ada,
        &["join", &server.address, id.as_str().unwrap_or_default()],
        (110, 34),
    );
    terminal.wait_for("Your turn");
    watcher.on(&id, "watch");
    let mut ours = ada.pipe(&server);
    opponent.ask(json!({"cmd": "chat", "match": id, "text": "Good luck!"}));
    for (first, second) in [
        ("crab b5 b4", "mantis d1 c2"),
        ("horse d5 d4", "crab b1 b2"),
    ] {
        ours.play(&id, first);
        opponent.play(&id, second);
    }
    shoot(
        "onitama",
        terminal
            .wait_for("crab b1 b2")
            .press("2\x1b[A\x1b[A\x1b[D\r"),
    )?;

    shoot(
        "morris",
        Terminal::open(&ada, &["play", "morris"], (80, 24))
            .wait_for("put a man")
            .press("dbeihof"),
    )?;
    shoot(
        "tribe",
        Terminal::open(&ada, &["play", "tribe", "--seed", "4"], (80, 24))
            .wait_for("Health")
            .press("ssdddwwdd11"),
    )?;
    shoot(
        "home",
        Terminal::open(&ada, &[], (80, 24)).wait_for("Continue"),
    )
}
