//! Keys, clicks and resizes at random, on every screen.

use crossterm::event::{Event as Input, KeyCode, MouseButton, MouseEventKind};
use proptest::{prelude::*, test_runner::RngSeed};

use super::screens::SCREENS;

#[derive(Debug, Clone)]
enum Poke {
    Key(KeyCode),
    Mouse(MouseEventKind, u16, u16),
    Target(prop::sample::Index),
    Resize(u16, u16),
}

fn poke() -> impl Strategy<Value = Poke> {
    use KeyCode::*;
    let named = vec![
        Enter, Enter, Esc, Tab, BackTab, Up, Down, Left, Right, Home, End, PageUp, PageDown,
        Backspace,
    ];
    let kinds = vec![
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::Moved,
        MouseEventKind::Drag(MouseButton::Left),
        MouseEventKind::Up(MouseButton::Left),
        MouseEventKind::ScrollUp,
    ];
    prop_oneof![
        4 => prop::sample::select(named).prop_map(Poke::Key),
        4 => prop::sample::select("abcdefghswvzy123,./?!=q 李\u{301}".chars().collect::<Vec<_>>()).prop_map(|c| Poke::Key(Char(c))),
        2 => (prop::sample::select(kinds), 0..130u16, 0..45u16).prop_map(|(kind, x, y)| Poke::Mouse(kind, x, y)),
        4 => any::<prop::sample::Index>().prop_map(Poke::Target),
        1 => prop_oneof![(1..90u16, 1..30u16), (80..200u16, 24..70u16), Just((1, 1))].prop_map(|(w, h)| Poke::Resize(w, h)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// `text` checks that every row keeps the terminal's width.
    #[test]
    fn no_input_at_any_size_panics_or_breaks_a_row(pokes in prop::collection::vec(poke(), 40)) {
        for (_, make) in SCREENS {
            let mut rig = make();
            for poke in &pokes {
                match *poke {
                    Poke::Key(key) => rig.input(Input::Key(key.into())).settle(),
                    Poke::Mouse(kind, x, y) => rig.mouse(kind, (x, y)),
                    Poke::Target(index) => {
                        let places: Vec<_> = rig.render().1.middles().map(|(x, y, _)| (x, y)).chain([(0, 0)]).collect();
                        rig.mouse(MouseEventKind::Down(MouseButton::Left), *index.get(&places))
                    }
                    Poke::Resize(columns, rows) => {
                        rig.size = (columns, rows);
                        rig.input(Input::Resize(columns, rows))
                    }
                };
                prop_assert_eq!(rig.text().lines().count(), usize::from(rig.size.1));
            }
        }
    }
}
