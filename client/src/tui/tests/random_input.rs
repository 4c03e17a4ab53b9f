//! Keys, clicks and resizes at random, on every screen.

use crossterm::event::{Event as Input, KeyCode, MouseButton, MouseEventKind};
use proptest::{prelude::*, test_runner::RngSeed};

use super::screens::SCREENS;

#[derive(Debug, Clone)]
enum RandomInput {
    Key(KeyCode),
    Mouse(MouseEventKind, u16, u16),
    Target(prop::sample::Index),
    Resize(u16, u16),
}

fn random_input() -> impl Strategy<Value = RandomInput> {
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
        4 => prop::sample::select(named).prop_map(RandomInput::Key),
        4 => prop::sample::select("abcdefghswvzy123,./?!=q 李\u{301}".chars().collect::<Vec<_>>()).prop_map(|c| RandomInput::Key(Char(c))),
        2 => (prop::sample::select(kinds), 0..130u16, 0..45u16).prop_map(|(kind, x, y)| RandomInput::Mouse(kind, x, y)),
        4 => any::<prop::sample::Index>().prop_map(RandomInput::Target),
        1 => prop_oneof![(1..90u16, 1..30u16), (80..200u16, 24..70u16), Just((1, 1))].prop_map(|(w, h)| RandomInput::Resize(w, h)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// `text` checks that every row keeps the terminal's width.
    #[test]
    fn no_input_at_any_size_panics_or_breaks_a_row(inputs in prop::collection::vec(random_input(), 40)) {
        for (_, make) in SCREENS {
            let mut rig = make();
            for random_input in &inputs {
                match *random_input {
                    RandomInput::Key(key) => rig.input(Input::Key(key.into())).settle(),
                    RandomInput::Mouse(kind, x, y) => rig.mouse(kind, (x, y)),
                    RandomInput::Target(index) => {
                        let places: Vec<_> = rig.render().1.middles().map(|(x, y, _)| (x, y)).chain([(0, 0)]).collect();
                        rig.mouse(MouseEventKind::Down(MouseButton::Left), *index.get(&places))
                    }
                    RandomInput::Resize(columns, rows) => {
                        rig.size = (columns, rows);
                        rig.input(Input::Resize(columns, rows))
                    }
                };
                prop_assert_eq!(rig.text().lines().count(), usize::from(rig.size.1));
            }
        }
    }
}
