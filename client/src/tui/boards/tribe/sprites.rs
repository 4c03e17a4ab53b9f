//! The pictures of Save the Tribe, one letter a pixel.

use parlor_protocol::tribe::Monster;
use ratatui::style::Color;

use crate::tui::widgets::{Area, Canvas, Desert, Painting, Pixel};

type Rows = &'static [&'static str];

fn pigment(desert: &Desert, letter: char) -> Option<Color> {
    Some(match letter {
        'r' => desert.rock,
        'o' => desert.stone,
        'k' => desert.dark,
        'w' => desert.white,
        'g' => desert.gold,
        'c' => desert.cloth,
        's' => desert.steel,
        'f' => desert.skin,
        'b' => desert.water,
        'l' => desert.leaf,
        'v' => desert.violet,
        'd' => desert.dune,
        _ => return None,
    })
}

/// Something that stands on the map, for cells of 1, 2, 3, 5 and 7 rows.
pub struct Sprite([Rows; 5]);

impl Sprite {
    /// The largest picture that fits a cell of `pitch` rows. Its last two rows of pixels lie on the cell's last row.
    pub fn draw<T>(&self, canvas: &mut Canvas<'_, T>, corner: Pixel, pitch: i32) {
        let rows = self.0[[2, 3, 5, 7].iter().filter(|&&least| pitch >= least).count()];
        let spare = 2 * pitch - rows.len() as i32;
        let corner = corner.offset((spare / 2) as f32, spare as f32);
        let desert = &canvas.theme.desert;
        let mut painting = Painting::default();
        painting.sprite(corner, rows, 1, |letter| pigment(desert, letter));
        canvas.paint(painting);
    }
}

pub const SOLDIER: Sprite = Sprite([
    &["sw", "cr"],
    &[".c.w", ".f.r", "cckr", ".rr."],
    &[".cc.w", ".ss.r", ".ff.r", "cckkr", "cckkr", ".r.r."],
    &[
        "...ccc..w",
        "..cccc..w",
        "..rsss..r",
        "...sff..r",
        ".ccrrrr.r",
        "cgccssffr",
        "cgccss..r",
        "cccccc..r",
        ".ccf.f..r",
        "...r.r..r",
    ],
    &[
        "....cccc...w.",
        "...cccccc..w.",
        "...c.sss...w.",
        "....sssss..r.",
        "....ssfkf..r.",
        "....sffff..r.",
        ".cccrrrrrr.r.",
        "ccgccssssrffr",
        "cgggcssss..r.",
        "ccgccrrrr..r.",
        "ccccccccc..r.",
        ".ccc.f.f...r.",
        ".....f.f...r.",
        "....rr.rr..r.",
    ],
]);

pub const CAVE: Sprite = Sprite([
    &["or", "kr"],
    &["....", "oor.", "kkk.", "kkk."],
    &[".....", ".oor.", "ooorr", "okkkr", "okkkr", "rkkkr"],
    &[
        ".........",
        "...oor...",
        "..oooorr.",
        ".oooorrr.",
        ".ookkkrrr",
        "ookkkkkrr",
        "ookkkkkrr",
        "orkkkkkrr",
        "orkkkkkrr",
        "rrkkkkkrr",
    ],
    &[
        ".............",
        ".....oor.....",
        "....oooorr...",
        "..oooooorrr..",
        "..ooooorrrrr.",
        ".oooookrrrrr.",
        ".oookkkkkrrr.",
        "oookkkkkkkrrr",
        "oookkkkkkkrrr",
        "orokkkkkkkrrr",
        "oorkkkkkkkrrr",
        "orrkkkkkkkrrr",
        "rrrkkkkkkkrrr",
        "rrrkkkkkkkrrr",
    ],
]);

/// Laid over a cave that can be opened.
pub const EYES: Sprite = Sprite([
    &["", ""],
    &["", "", "", ""],
    &["", "", "", ".c.c.", "", ""],
    &["", "", "", "", "", "", "...c.c...", "", "", ""],
    &[
        "",
        "",
        "",
        "",
        "",
        "",
        "",
        "",
        "....c...c....",
        "....cc.cc....",
        "",
        "",
        "",
        "",
    ],
]);

pub const RUBBLE: Sprite = Sprite([
    &["..", "dd"],
    &["", ".d..", "ddd.", "ddd."],
    &["", "", ".dd..", "ddddd", "ddddd", "ddddd"],
    &[
        "",
        "",
        "",
        "",
        "",
        "...dd....",
        "..ddddd..",
        ".ddddddd.",
        "ddddddddd",
        "ddddddddd",
    ],
    &[
        "",
        "",
        "",
        "",
        "",
        "",
        "",
        "",
        ".....dd......",
        "...dddddd....",
        "..ddddddddd..",
        ".ddddddddddd.",
        "ddddddddddddd",
        "ddddddddddddd",
    ],
]);

/// The last cave, with the artifact shining over it.
pub const SHRINE: Sprite = Sprite([
    &["gg", "vv"],
    &[".g..", "vvv.", "kkk.", "kkk."],
    &["..w..", ".vvv.", "vgggv", "vkkkv", "vkkkv", "vkkkv"],
    &[
        ".w..w..w.",
        "...wgw...",
        "....w....",
        "...vvv...",
        "..vgggv..",
        ".vvvvvvv.",
        "vgvkkkvgv",
        "vgkkkkkgv",
        "vgkkkkkgv",
        "vvkkkkkvv",
    ],
    &[
        "..w...w...w..",
        ".....wgw.....",
        "...wwgggww...",
        ".....wgw.....",
        "..w..vwv..w..",
        "....vvvvv....",
        "...vgggggv...",
        ".vvvvvvvvvvv.",
        ".vgvkkkkkvgv.",
        ".vgkkkkkkkgv.",
        ".vgkkkkkkkgv.",
        ".vgkkkkkkkgv.",
        "vvvkkkkkkkvvv",
        "vvvkkkkkkkvvv",
    ],
]);

pub const SPRING: Sprite = Sprite([
    &[".l", "bb"],
    &[".lll", "..r.", "bbr.", "bbb."],
    &["..lll", ".l.rl", "...r.", "bbbr.", "bwbbb", ".bbb."],
    &[
        "....ll.ll",
        "...lllll.",
        "..l..rlll",
        ".....r..l",
        "......r..",
        "......r..",
        ".bbbbbrl.",
        "bbwwbbbbb",
        "bbbbbwwbb",
        ".bbbbbbb.",
    ],
    &[
        "......ll.lll.",
        ".....lllllll.",
        "...llllrllll.",
        "...l..lr..lll",
        "......lr....l",
        "........r....",
        "........r....",
        "........r....",
        ".l......rl...",
        ".lbbbbbbrlb..",
        "bbbwwbbbbbbbb",
        "bbbbbbbwwwbbb",
        ".bbbbbbbbbbb.",
        "...bbbbbbb...",
    ],
]);

pub const DRY_SPRING: Sprite = Sprite([
    &[".o", "dd"],
    &[".ooo", "..r.", "ddr.", "ddd."],
    &["..ooo", ".o.ro", "...r.", "dddr.", "ddddd", ".ddd."],
    &[
        "",
        "....oooo.",
        "...o.r.oo",
        "...o.r..o",
        "......r..",
        "......r..",
        ".dddddr..",
        "ddddddddd",
        "ddddddddd",
        ".ddddddd.",
    ],
    &[
        "",
        ".....oooooo..",
        "....ooorooo..",
        "....o.or..oo.",
        "....o..r...o.",
        "........r....",
        "........r....",
        "........r....",
        "........r....",
        "..ddddddrdd..",
        "ddddddddddddd",
        "ddddddddddddd",
        ".ddddddddddd.",
        "...ddddddd...",
    ],
]);

pub const TENT: Sprite = Sprite([
    &["cw", "wc"],
    &[".c..", "cwc.", "kkk.", "kkk."],
    &["..c..", ".cwc.", "cwcwc", "cwcwc", "rkkkr", "rkkkr"],
    &[
        "....g....",
        "...cwc...",
        "..cwcwc..",
        ".cwwcwwc.",
        "ccwwcwwcc",
        "ccwwcwwcc",
        ".rkkkkkr.",
        ".rkkkkkr.",
        ".rkkkkkr.",
        ".rkkkkkr.",
    ],
    &[
        "......rgg....",
        "......r......",
        ".....cwc.....",
        "...ccwwwcc...",
        "..wccwwwccw..",
        ".wwccwwwccww.",
        "cwwccwwwccwwc",
        "cwwccwwwccwwc",
        ".rkkkkkkkkkr.",
        ".rkkkkkkkkkr.",
        ".rkkkkkkkkkr.",
        ".rkkkkkkkkkr.",
        ".rkkkkkkkkkr.",
        ".rooookoooor.",
    ],
]);

pub const DUNE: Sprite = Sprite([
    &["", ""],
    &["", "", ".d..", ""],
    &["", "", "", ".dd..", "", ""],
    &["", "", "", "", "..ddd....", ".d...dd..", "", "", "", ""],
    &[
        "",
        "",
        "",
        "",
        "",
        "...ddd.......",
        ".dd...dd.....",
        "",
        "",
        ".......ddd...",
        "......d...d..",
        "",
        "",
        "",
    ],
]);

/// The left half of a face to meet, 16 pixels by 12 in all.
pub struct Portrait([&'static str; 12]);

impl Portrait {
    pub const COLUMNS: i32 = 16;
    pub const ROWS: i32 = 6;

    /// As large as fits, and `shift` columns from the middle of `area`.
    pub fn draw<T>(&self, canvas: &mut Canvas<'_, T>, area: Area, shift: i32) {
        let theme = canvas.theme;
        let scale = (area.w / Self::COLUMNS).min(area.h / Self::ROWS).max(1);
        let place = area.centre(Self::COLUMNS * scale, Self::ROWS * scale);
        let rows = self
            .0
            .map(|half| half.chars().chain(half.chars().rev()).collect::<String>());
        if theme.is_painted() {
            let mut painting = Painting::default();
            let corner = Pixel::top_left(place).offset(shift as f32, 0.0);
            painting.sprite(corner, &rows, scale, |letter| {
                pigment(&theme.desert, letter)
            });
            canvas.wash(area, theme.desert.dark);
            return canvas.paint(painting);
        }
        let place = area.centre(Self::COLUMNS, Self::ROWS);
        for (y, pair) in (place.y..).zip(rows.chunks(2)) {
            let is_inked = |letter| !".kg".contains(letter);
            let halves = pair[0]
                .chars()
                .map(is_inked)
                .zip(pair[1].chars().map(is_inked));
            let line = halves.map(|(upper, lower)| {
                [[' ', '▄'], ['▀', '█']][usize::from(upper)][usize::from(lower)]
            });
            canvas.put(place.x, y, &line.collect::<String>(), theme.plain);
        }
    }
}

pub const MERCHANT: Portrait = Portrait([
    ".....www", "....wwwg", "...wwwwc", "....wwww", "....ffff", "....fkff", "....ffff", "....sffc",
    "...vssss", ".vvvvsss", "vvgvvvss", "vvvvvvvg",
]);

/// The Scorpion, Cobra, Jackal, Vulture, Sandworm, Golem and Djinn.
pub fn monster(monster: Monster) -> Portrait {
    Portrait(match monster {
        Monster::M1 => [
            ".......w", "d.d....d", "d.d....d", "ddd...dd", "ddd....d", ".d....dd", ".dd..ddd",
            "..ddddgd", "....dddd", "..oodddd", ".o..o.dw", ".o.o...w",
        ],
        Monster::M2 => [
            "....llll", "..llllll", ".llddlll", ".lldlgll", ".llddlll", "..lldwkc", "...llldc",
            ".....ldd", ".....loo", "...llldd", ".lllllll", "..llllll",
        ],
        Monster::M3 => [
            "..s.....", "..ss....", "..sfs...", "..sffs..", "..ssssss", "..ssssss", ".sskggss",
            "..sskkss", "...sssss", ".....sww", ".....swk", "......wc",
        ],
        Monster::M4 => [
            "......ff", "v....fff", "vv...fkf", "vvv..ffg", "vvvv..fg", "vvvvwwwg", "vvvvvwww",
            "vvvvvvvw", "v.vv.vvv", "v.v..vvv", "......v.", ".....gg.",
        ],
        Monster::M5 => [
            ".....fff", "...ffccc", "..ffcwkw", "..fcwkkk", "..fckkkk", "..fcwkkk", "..ffcwkw",
            "...ffccc", "....oooo", "....ffff", "..d.oooo", "dddddddd",
        ],
        Monster::M6 => [
            ".....ooo", "....oooo", "....oggo", ".oo.oooo", "oooorokk", "oooooroo", "ooo.oooo",
            "ooo.ooog", "sss.oooo", "sss.oorr", "....ooo.", "...sooo.",
        ],
        Monster::M7 => [
            ".w......", ".ww....g", "..ww..gg", "..wwcccc", "c..ccccc", "cc.cggcc", "ccccckcc",
            ".ccccccc", "..cckwkw", "...ckkkk", "...ccwkw", ".....ccc",
        ],
    })
}
