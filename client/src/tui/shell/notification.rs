//! Desktop notifications, which the terminal shows for us. So they also cross SSH.

use std::env;

use parlor_protocol::text::clean;

/// The escape sequence that asks this terminal to show `text`.
pub fn sequence(text: &str) -> String {
    sequence_for(text, |name| env::var(name).unwrap_or_default())
}

/// A terminal ignores a sequence that it does not know, but some know two, so only one is sent.
fn sequence_for(text: &str, variable: impl Fn(&str) -> String) -> String {
    // A semicolon would end the field, and many desktops read a notification as markup.
    let text = clean(text).replace(';', ",").replace('&', "+");
    let text = text.replace('<', "‹").replace('>', "›");
    let is_set = |name| !variable(name).is_empty();
    let sequence = if variable("TERM") == "xterm-kitty" || is_set("KITTY_WINDOW_ID") {
        format!("\x1b]99;;Parlor: {text}\x1b\\")
    } else if variable("TERM_PROGRAM") == "iTerm.app" || variable("LC_TERMINAL") == "iTerm2" {
        format!("\x1b]9;Parlor: {text}\x1b\\")
    } else {
        format!("\x1b]777;notify;Parlor;{text}\x1b\\")
    };
    if is_set("TMUX") {
        return format!("\x1bPtmux;{}\x1b\\", sequence.replace('\x1b', "\x1b\x1b"));
    }
    sequence
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_terminal_gets_its_own_sequence_and_a_name_stays_text() {
        let under = |name: &str, value: &str| {
            let variable = |asked: &str| if asked == name { value } else { "" }.to_owned();
            sequence_for("a;\x07\x1b\u{9c}<b>", variable)
        };
        assert_eq!(under("TERM", "foot"), "\x1b]777;notify;Parlor;a,‹b›\x1b\\");
        assert_eq!(under("TERM", "xterm-kitty"), "\x1b]99;;Parlor: a,‹b›\x1b\\");
        assert_eq!(under("LC_TERMINAL", "iTerm2"), "\x1b]9;Parlor: a,‹b›\x1b\\");
        assert_eq!(
            under("TMUX", "/tmp/tmux-0/default,1,0"),
            "\x1bPtmux;\x1b\x1b]777;notify;Parlor;a,‹b›\x1b\x1b\\\x1b\\"
        );
    }
}
