//! Commands about people: their records and their devices.

use parlor_protocol::{
    Code, Name, Notifications, PeopleRequest, Refusal, Subscription, club::Ranking,
};
use serde::Deserialize;

use super::common::{commands, id};
use crate::{fields::missing, word::Word};

commands! {
    "leaderboard" (board: Leaderboard) => PeopleRequest::Leaderboard(board.ranking()?),
    "profile" (of: Profile) => PeopleRequest::Profile { name: of.name.map(Word::value), before: of.after },
    "device_code" (of: DeviceCode) => PeopleRequest::Code(of.name.map(Word::value)),
    "notifications" (page: InView) => PeopleRequest::Notifications(page.in_view.map_or(Notifications::Ask, Notifications::InView)),
    "notifications_on" (to: NotificationsOn) => PeopleRequest::Notifications(to.into()),
    "notifications_off" () => PeopleRequest::Notifications(Notifications::Off),
    "devices" () => PeopleRequest::Devices,
    "device_remove" (of: DeviceRemove) => PeopleRequest::RemoveDevice(id(&of.device, "device", Code::NotFound)?),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Leaderboard {
    daily: Option<bool>,
    game: Option<String>,
    variant: Option<String>,
}

impl Leaderboard {
    fn ranking(self) -> Result<Ranking, Refusal> {
        if self.daily.unwrap_or(false) {
            return Ok(Ranking::parse("daily", self.variant.as_deref())?);
        }
        let game = self.game.ok_or_else(|| missing("game"))?;
        Ok(Ranking::parse(&game, self.variant.as_deref())?)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Profile {
    name: Option<Word<Name>>,
    #[cfg_attr(test, ts(as = "Option<String>", optional = nullable))]
    after: Option<u64>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct DeviceCode {
    name: Option<Word<Name>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct DeviceRemove {
    device: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct InView {
    in_view: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct NotificationsOn {
    endpoint: String,
    p256dh: String,
    auth: String,
    site: Option<String>,
}

impl From<NotificationsOn> for Notifications {
    fn from(given: NotificationsOn) -> Self {
        Self::On(Box::new(Subscription {
            endpoint: given.endpoint,
            p256dh: given.p256dh,
            auth: given.auth,
            site: given.site,
        }))
    }
}
