//! The questions that making a connection, and leaving one or a page, can raise.

use parlor_protocol::{Address, Code, Fingerprint};

use crate::{
    net::NetError,
    tui::{
        pages::{Effect, Intent, prompts},
        widgets::{Answer, Dialog},
    },
};

/// What a server says when it was given no password. Nothing has gone wrong then.
const NO_PASSWORD: &str = "this server needs a password";

/// A dialog in which the user can mend what made a connection fail, if they can.
pub fn remedy(error: &NetError) -> Option<Dialog<Intent>> {
    if let NetError::CertificateChanged {
        address,
        known,
        seen,
    } = error
    {
        return Some(certificate_changed(address, *known, *seen));
    }
    let NetError::Refused(refusal) = error else {
        return None;
    };
    let prompt = match refusal.code {
        // The second is from a server that takes no new names.
        Code::NameTaken | Code::NotAllowed => {
            prompts::name().button("I have a code", "", Answer::Given(prompts::code().into()))
        }
        // The name is one that the server does not give out.
        Code::BadRequest => prompts::name(),
        Code::Password if refusal.to_string() == NO_PASSWORD => return Some(prompts::password()),
        Code::Password => prompts::password(),
        _ => return None,
    };
    Some(prompt.error(format!("Sorry, {refusal}.")))
}

fn certificate_changed(address: &Address, known: Fingerprint, seen: Fingerprint) -> Dialog<Intent> {
    let lines = [
        format!("Someone may be posing as {address}. It was known by"),
        known.to_string(),
        "and now shows".into(),
        seen.to_string(),
        "Accept that only if the host's screen shows the same. The command for it is".into(),
        format!("parlor trust {address} {seen}"),
    ];
    let trust = Effect::Trust(address.clone(), seen);
    Dialog::new("The certificate has changed", lines)
        .button("Stay away", "", Answer::Cancelled)
        .button("Accept it", "", Answer::Given(trust.into()))
}

pub fn stop_hosting(matches: usize, then: Effect) -> Dialog<Intent> {
    let question = format!(
        "Matches still running on your server: {matches}. They wait until you host again. Stop the server?"
    );
    Dialog::confirm("Stop hosting", &question, then.into())
}

/// Enter stays, since it is easily pressed by habit.
pub fn unsaved(verb: &str, then: Intent) -> Dialog<Intent> {
    Dialog::new("Not saved", [format!("{verb}, and discard your changes?")])
        .button("No", "n", Answer::Cancelled)
        .button("Yes", "y", Answer::Given(then))
}
