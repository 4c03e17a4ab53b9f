//! The devices that can use the user's name.

use parlor_protocol::{Device, PeopleRequest};

use super::{
    context::Context,
    intent::{Intent, Intents},
    links,
    menu_page::MenuContent,
    prompts,
};
use crate::{
    tui::widgets::{Button, Menu, Row, section},
    words,
};

pub struct Devices;

fn remove(device: &Device) -> Intent {
    let question = if device.current {
        "Shut this device out of your name? It is disconnected, and needs a code from another to get back in.".into()
    } else {
        format!(
            "Shut the device {} out of your name? It needs a new code to get back in.",
            device.id
        )
    };
    Intent::send(PeopleRequest::RemoveDevice(device.id)).confirmed(question)
}

impl MenuContent for Devices {
    fn title(&self, _cx: &Context) -> String {
        "My devices".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let add = if cx.is_host() {
            prompts::code_owner().into()
        } else {
            Intent::send(PeopleRequest::Code(None))
        };
        let devices = cx.model.devices();
        // The server keeps a name's last device.
        let may_remove = devices.len() > 1;
        let rows = devices.iter().map(|device| {
            let text = format!("{}  {}", device.id, words::device(device));
            if may_remove {
                Row::link(text, remove(device))
            } else {
                Row::text(text, cx.theme.plain)
            }
        });
        let advice = if may_remove {
            ": choose one to shut it out"
        } else {
            ""
        };
        Menu::single([
            vec![
                Row::Buttons("", vec![Button::new("Add a device", add)]),
                Row::Gap,
            ],
            section(
                format!("These can play as {}{advice}", cx.me()),
                links::or_remark(rows, "None yet.", cx),
            ),
        ])
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        out.send(PeopleRequest::Devices);
    }
}
