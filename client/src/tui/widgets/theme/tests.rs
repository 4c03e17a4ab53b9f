//! Each palette's contrast, by the formula and the thresholds of WCAG 2.

use super::*;

const TEXT: f32 = 4.5;
const GRAPHIC: f32 = 3.0;

fn linear(colour: Color) -> [f32; 3] {
    let RgbColor(red, green, blue) = match colour {
        Rgb(red, green, blue) => RgbColor(red, green, blue),
        Indexed(index) => anstyle_lossy::xterm_to_rgb(index.into(), Default::default()),
        other => panic!("{other:?} is the terminal's to choose"),
    };
    [red, green, blue].map(|channel| match f32::from(channel) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    })
}

fn contrast(a: Color, b: Color) -> f32 {
    let [a, b] = [a, b]
        .map(linear)
        .map(|[red, green, blue]| 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
    a.max(b) / a.min(b)
}

fn palettes() -> Vec<Theme> {
    let mut all = Vec::new();
    for depth in [Depth::True, Depth::Indexed] {
        for (light, colour_blind) in [(false, false), (true, false), (false, true), (true, true)] {
            all.push(Theme::of(Look {
                ascii: false,
                depth,
                light,
                colour_blind,
            }));
        }
    }
    all
}

#[test]
fn text_and_pieces_stand_out_in_every_palette() {
    let mut faults = Vec::new();
    for theme in palettes() {
        let mut check = |what: &str, least: f32, fronts: &[Color], backs: &[Color]| {
            for (i, &front) in fronts.iter().enumerate() {
                for (j, &back) in backs.iter().enumerate() {
                    let ratio = contrast(front, back);
                    if ratio < least {
                        faults.push(format!("{:?}: {what} {i} on {j}: {ratio:.2}", theme.look));
                    }
                }
            }
        };
        let Theme { wood, desert, .. } = &theme;
        let (men, pieces) = (theme.morris.map(ink), theme.onitama.map(ink));
        let words = [
            theme.plain,
            theme.faint,
            theme.accent,
            theme.alert,
            theme.notice,
            theme.good,
            theme.reachable,
            theme.soldier,
        ];
        let Highlights {
            selected,
            reachable,
            danger,
            last,
            aside,
        } = theme.highlights;
        let marks = [selected, reachable, danger, last, aside];
        let panels = [theme.page, theme.surface];

        check("text", TEXT, &words.map(ink), &panels);
        check("side", TEXT, &[men, pieces].concat(), &panels);
        check("button", TEXT, &[ink(theme.plain)], &[theme.control]);
        check("sign", GRAPHIC, &[ink(theme.plain)], &marks);
        check("label", TEXT, &[wood.label], &[wood.face]);
        check("letter", TEXT, &[wood.engraving], &men);
        check("line", GRAPHIC, &[wood.line], &[wood.face]);
        check("man", GRAPHIC, &men, &[wood.face]);
        check("piece", GRAPHIC, &pieces, &theme.tiles);
        check("marked", GRAPHIC, &[men, pieces].concat(), &marks);
        check("cave", GRAPHIC, &[desert.dark], &desert.sand);
        check("number", TEXT, &[desert.gold, desert.steel], &[desert.dark]);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// With no sense of red against green, what is left is their sum, and blue.
#[test]
fn the_colour_blind_palettes_keep_pairs_apart_without_red_against_green() {
    let seen = |colour| {
        let [red, green, blue] = linear(colour);
        [0.29 * red + 0.71 * green, blue].map(f32::sqrt)
    };
    for theme in palettes().iter().filter(|theme| theme.look.colour_blind) {
        let marks = &theme.highlights;
        for [a, b] in [
            theme.morris.map(ink),
            theme.onitama.map(ink),
            [theme.good, theme.alert].map(ink),
            [marks.selected, marks.danger],
            [marks.selected, marks.reachable],
            [marks.danger, marks.reachable],
        ] {
            let ([a1, a2], [b1, b2]) = (seen(a), seen(b));
            let distance = (a1 - b1).hypot(a2 - b2);
            assert!(distance > 0.2, "{:?}: {a} {b} {distance}", theme.look);
        }
    }
}
