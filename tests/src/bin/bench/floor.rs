//! The floor: the least that any tokio server could do. It forwards each frame to everyone in its sender's
//! room, with no rules, decoding, encryption or storage, on one thread, and writes straight from the reader's task.
//! The floor with a disk first syncs a few bytes for each frame, in groups and on that same thread.
//!
//! A connection opens with its room's number. A frame is a length and a body, whose first byte is the length
//! of the frame to pass on.

use std::{
    cell::RefCell,
    collections::HashMap,
    fs::File,
    future::poll_fn,
    io::{self, Read, Seek, Write},
    pin::Pin,
    rc::Rc,
    task::Poll,
};

use tokio::{
    io::{AsyncRead, AsyncReadExt, ReadBuf},
    net::{TcpSocket, TcpStream, tcp::OwnedWriteHalf},
    sync::mpsc,
    task::{LocalSet, spawn_local, yield_now},
};

type Room = Rc<RefCell<Vec<OwnedWriteHalf>>>;
/// The frames that wait for the disk: a room, the sender's place in it, and the length to pass on.
type Unsynced = mpsc::UnboundedSender<(Room, usize, u8)>;

fn forward(room: &Room, place: usize, len: u8) -> io::Result<()> {
    let (room, mut bytes) = (room.borrow(), [0; 256]);
    bytes[3] = len.saturating_sub(4);
    // The first two are the players, and the mover's opponent comes first.
    let (players, others) = room.split_at(room.len().min(2));
    let (before, after) = players.split_at(players.len().min(place + 1));
    for writer in after.iter().chain(before).chain(others) {
        writer.try_write(&bytes[..len.into()])?;
    }
    Ok(())
}

async fn relay(
    mut stream: TcpStream,
    rooms: Rc<RefCell<HashMap<u32, Room>>>,
    unsynced: Option<Unsynced>,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let number = stream.read_u32().await?;
    let (room, (mut reader, writer)) = (
        rooms.borrow_mut().entry(number).or_default().clone(),
        stream.into_split(),
    );
    writer.writable().await?;
    writer.try_write(&[0, 0, 0, 0])?;
    let place = room.borrow().len();
    room.borrow_mut().push(writer);
    // The benchmark has one small frame in flight for each connection, so a read is a frame and a write never blocks.
    poll_fn(|cx| {
        loop {
            let mut bytes = [0; 256];
            let mut read = ReadBuf::new(&mut bytes);
            std::task::ready!(Pin::new(&mut reader).poll_read(cx, &mut read))?;
            let Some(&len) = read.filled().get(4) else {
                return Poll::Ready(Ok(()));
            };
            match &unsynced {
                Some(unsynced) => unsynced
                    .send((room.clone(), place, len))
                    .map_err(|_| io::ErrorKind::Other)?,
                None => forward(&room, place, len)?,
            }
        }
    })
    .await
}

/// Overwrites a file in a circle, which is the quickest sync that there is: the file's size never changes.
fn start_disk() -> io::Result<Unsynced> {
    const SIZE: u64 = 1 << 20;
    const RECORD: usize = 8;
    let (mut file, (unsynced, mut waiting)) =
        (File::create("floor.log")?, mpsc::unbounded_channel());
    io::copy(&mut io::repeat(0).take(SIZE), &mut file)?;
    file.sync_all()?;
    spawn_local(async move {
        let (mut group, mut offset) = (Vec::new(), SIZE);
        while let Some(first) = waiting.recv().await {
            yield_now().await;
            group.extend(
                [first]
                    .into_iter()
                    .chain(std::iter::from_fn(|| waiting.try_recv().ok())),
            );
            let records = vec![1; RECORD * group.len()];
            offset += records.len() as u64;
            if offset > SIZE {
                file.rewind()?;
                offset = records.len() as u64;
            }
            file.write_all(&records)?;
            file.sync_data()?;
            group
                .drain(..)
                .try_for_each(|(room, place, len)| forward(&room, place, len))?;
        }
        io::Result::Ok(())
    });
    Ok(unsynced)
}

pub fn serve(with_disk: bool) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()?;
    LocalSet::new().block_on(&runtime, async {
        let (socket, unsynced) = (
            TcpSocket::new_v4()?,
            with_disk.then(start_disk).transpose()?,
        );
        socket.bind(([127, 0, 0, 1], 0).into())?;
        let (listener, rooms) = (socket.listen(4096)?, Rc::default());
        println!("listening on {}", listener.local_addr()?);
        loop {
            spawn_local(relay(
                listener.accept().await?.0,
                Rc::clone(&rooms),
                unsynced.clone(),
            ));
        }
    })
}
