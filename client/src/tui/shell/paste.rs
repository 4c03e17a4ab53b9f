//! Tells pasted text from typing on Windows, where crossterm reports both as keys.

use std::{io, time::Duration};

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

/// Keys that follow each other within this were not typed. A held key repeats every 30 ms or so.
const GAP: Duration = Duration::from_millis(5);
/// The most bytes of a paste that are kept. No field takes as many.
const KEPT: usize = 1 << 16;

/// Reads on from `first` while text keeps coming with no gap, and makes one paste of it. A lone
/// letter stays a key. `next` gives the event that comes within the time given, if any does.
pub fn gather(
    first: Event,
    mut next: impl FnMut(Duration) -> io::Result<Option<Event>>,
) -> io::Result<Vec<Event>> {
    let Some(letter) = typed(&first) else {
        return Ok(vec![first]);
    };
    let mut text = String::from(letter);
    let mut ending = None;
    while let Some(event) = next(GAP)? {
        match typed(&event) {
            Some(letter) if text.len() < KEPT => text.push(letter),
            Some(_) => {}
            None if event.is_key_release() => {}
            None => {
                ending = Some(event);
                break;
            }
        }
    }
    let is_lone = text.len() == letter.len_utf8();
    let gathered = if is_lone { first } else { Event::Paste(text) };
    Ok([gathered].into_iter().chain(ending).collect())
}

/// The character that an event would put into a text.
fn typed(event: &Event) -> Option<char> {
    let key = event
        .as_key_event()
        .filter(|key| key.kind != KeyEventKind::Release)?;
    // AltGr is Ctrl and Alt together, and a line feed is Ctrl and Enter.
    let is_shortcut =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    match key.code {
        KeyCode::Char(letter) if !is_shortcut => Some(letter),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use crossterm::event::KeyEvent;

    use super::*;

    fn press(code: KeyCode) -> Event {
        Event::Key(code.into())
    }

    /// What the app gets from a Windows console on which each key comes this many milliseconds after
    /// the one before, with its release at once. Releases are left out, as the app drops them.
    fn read(keys: impl IntoIterator<Item = (u64, KeyCode)>) -> Vec<Event> {
        let mut console = VecDeque::new();
        for (delay, code) in keys {
            let release = KeyEvent::new_with_kind(code, KeyModifiers::NONE, KeyEventKind::Release);
            console.push_back((Duration::from_millis(delay), press(code)));
            console.push_back((Duration::ZERO, Event::Key(release)));
        }
        let mut events = Vec::new();
        while let Some((_, first)) = console.pop_front() {
            let next = |within| {
                let is_in_time = console.front().is_some_and(|(delay, _)| *delay <= within);
                let next = if is_in_time {
                    console.pop_front()
                } else {
                    None
                };
                Ok(next.map(|(_, event)| event))
            };
            events.extend(gather(first, next).unwrap());
        }
        events.retain(|event| !event.is_key_release());
        events
    }

    #[test]
    fn letters_that_come_at_once_are_a_paste_with_their_line_ends() {
        let [a, b] = ['a', 'é'].map(KeyCode::Char);
        let events = read([(0, a), (0, b), (1, KeyCode::Enter), (0, a), (200, b)]);
        assert_eq!(events, [Event::Paste("aé\na".into()), press(b)]);
    }

    #[test]
    fn fast_typing_a_held_key_and_arrows_stay_keys() {
        let [a, b] = ['a', 'b'].map(KeyCode::Char);
        let keys = [
            (0, a),
            (15, b),
            (30, b),
            (0, KeyCode::Up),
            (0, KeyCode::Up),
            (0, KeyCode::Enter),
        ];
        assert_eq!(read(keys), keys.map(|(_, code)| press(code)));
    }

    #[test]
    fn a_huge_paste_is_cut_and_leaves_no_keys_behind() {
        let events = read(std::iter::repeat_n((0, KeyCode::Char('a')), KEPT + 1));
        assert_eq!(events, [Event::Paste("a".repeat(KEPT))]);
    }
}
