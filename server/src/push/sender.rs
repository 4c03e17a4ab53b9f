//! Encrypts and sends, on a thread of its own that starts with the first message.

use std::{cell::OnceCell, io, thread, time::Duration};

use anyhow::{Result, anyhow, bail, ensure};
use bytes::Bytes;
use data_encoding::BASE64URL_NOPAD;
use futures_util::{StreamExt, stream};
use http_body_util::Full;
use hyper::{StatusCode, header};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};
use web_push_native::WebPushBuilder;

use super::{destinations::Destinations, signer::Signer, subscription::Subscription};
use crate::{https, priority::give_way, server::runtime, sha256};

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// How long a service holds a message for a device that is offline: as long as the longest turn.
const LIFETIME: Duration = Duration::from_secs(14 * 24 * 3600);
const MOST_AT_ONCE: usize = 64;
/// Room for a large tournament's round.
const MOST_WAITING: usize = 4096;

#[derive(Clone)]
pub struct Message {
    pub text: String,
    /// It replaces an earlier message with this topic that the service still holds.
    pub topic: String,
}

pub enum Outcome {
    Accepted,
    /// The subscription has ended, and will never work again.
    Gone,
}

struct Job {
    subscription: Subscription,
    message: Message,
    answer: oneshot::Sender<Result<Outcome>>,
}

/// Its thread ends after it is dropped.
pub struct Sender {
    salt: [u8; 16],
    destinations: Destinations,
    public_key: OnceCell<String>,
    jobs: OnceCell<io::Result<mpsc::Sender<Job>>>,
}

impl Sender {
    pub fn new(salt: [u8; 16], destinations: Destinations) -> Self {
        Self {
            salt,
            destinations,
            public_key: OnceCell::new(),
            jobs: OnceCell::new(),
        }
    }

    /// What a browser subscribes to.
    pub fn public_key(&self) -> &str {
        self.public_key
            .get_or_init(|| Signer::new(self.salt).public_key())
    }

    pub fn may_reach(&self, subscription: &Subscription) -> bool {
        self.destinations.may_allow(&subscription.endpoint)
    }

    pub async fn send(&self, subscription: Subscription, message: Message) -> Result<Outcome> {
        let jobs = self.jobs.get_or_init(|| self.start()).as_ref();
        let jobs = jobs.map_err(|error| anyhow!("cannot start a thread: {error}"))?;
        let (answer, answered) = oneshot::channel();
        let job = Job {
            subscription,
            message,
            answer,
        };
        ensure!(jobs.try_send(job).is_ok(), "too many are waiting");
        answered.await?
    }

    fn start(&self) -> io::Result<mpsc::Sender<Job>> {
        let (jobs, mut queue) = mpsc::channel::<Job>(MOST_WAITING);
        let (salt, destinations, runtime) = (self.salt, self.destinations.clone(), runtime()?);
        let work = move || {
            give_way();
            let post = Post {
                client: https::client(destinations.clone()),
                signer: Signer::new(salt),
                destinations,
            };
            let run = async |job: Job| {
                let sent = timeout(TIME_LIMIT, post.deliver(job.subscription, job.message)).await;
                let late = |_| Err(anyhow!("no answer in {} s", TIME_LIMIT.as_secs()));
                // Nobody waits if the server is stopping.
                let _ = job.answer.send(sent.unwrap_or_else(late));
            };
            let queue = stream::poll_fn(|cx| queue.poll_recv(cx));
            runtime.block_on(queue.for_each_concurrent(MOST_AT_ONCE, run));
        };
        thread::Builder::new().name("push".into()).spawn(work)?;
        Ok(jobs)
    }
}

/// What the thread works with.
struct Post {
    client: Result<https::Client<Destinations, Full<Bytes>>>,
    signer: Signer,
    destinations: Destinations,
}

impl Post {
    async fn deliver(&self, subscription: Subscription, message: Message) -> Result<Outcome> {
        let client = self.client.as_ref().map_err(|why| anyhow!("{why}"))?;
        let is_allowed = self.destinations.may_allow(&subscription.endpoint);
        ensure!(is_allowed, "its address is not public");
        let authorization = self.signer.authorization(&subscription)?;
        let Subscription {
            endpoint,
            key,
            auth,
            ..
        } = subscription;
        // The service reads the topic, and a private match's id is its only lock.
        let topic = sha256(&[&auth, message.topic.as_bytes()].concat());
        let mut request = WebPushBuilder::new(endpoint, key, auth.into())
            .with_valid_duration(LIFETIME)
            .build(message.text)?;
        let headers = request.headers_mut();
        headers.insert(header::AUTHORIZATION, authorization.try_into()?);
        headers.insert("topic", BASE64URL_NOPAD.encode(&topic[..24]).try_into()?);
        // A phone that saves power holds back any other.
        headers.insert("urgency", "high".try_into()?);

        let response = client.request(request.map(Full::from)).await;
        match response.map_err(|it| anyhow!(https::cause(&it)))?.status() {
            StatusCode::NOT_FOUND | StatusCode::GONE => Ok(Outcome::Gone),
            status if status.is_success() => Ok(Outcome::Accepted),
            status => bail!("it answers {status}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use web_push_native::p256::SecretKey;

    use super::*;

    #[tokio::test]
    async fn a_name_that_leads_to_this_machine_is_not_connected_to() {
        let service = TcpListener::bind("127.0.0.1:0").unwrap();
        service.set_nonblocking(true).unwrap();
        let port = service.local_addr().unwrap().port();
        let sender = Sender::new([0; 16], Destinations::new(&[]));
        for host in ["localhost", "127.0.0.1", "[::ffff:127.0.0.1]"] {
            let subscription = Subscription {
                endpoint: format!("https://{host}:{port}/").parse().unwrap(),
                key: SecretKey::from_slice(&[1; 32]).unwrap().public_key(),
                auth: [2; 16],
                site: None,
            };
            let (text, topic) = Default::default();
            let outcome = sender.send(subscription, Message { text, topic }).await;
            let why = outcome.err().unwrap().to_string();
            assert!(why.contains("public"), "{host}: {why}");
        }
        assert_eq!(
            service.accept().unwrap_err().kind(),
            io::ErrorKind::WouldBlock
        );
    }
}
