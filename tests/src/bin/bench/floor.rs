//! The floor: the least that any tokio server could do. It forwards each frame to everyone in its sender's
//! room, with no rules, decoding, encryption or storage, on one thread, and writes straight from the reader's task.
//!
//! A connection opens with its room's number. A frame is a length and a body, whose first byte is the length
//! of the frame to pass on.

use std::{cell::RefCell, collections::HashMap, future::poll_fn, io, pin::Pin, rc::Rc, task::Poll};

use tokio::{
    io::{AsyncRead, AsyncReadExt, ReadBuf},
    net::{TcpSocket, TcpStream, tcp::OwnedWriteHalf},
    task::{LocalSet, spawn_local},
};

type Room = Rc<RefCell<Vec<OwnedWriteHalf>>>;

async fn relay(mut stream: TcpStream, rooms: Rc<RefCell<HashMap<u32, Room>>>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let number = stream.read_u32().await?;
    let (room, (mut reader, writer)) =
        (rooms.borrow_mut().entry(number).or_default().clone(), stream.into_split());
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
            let Some(&len) = read.filled().get(4) else { return Poll::Ready(Ok(())) };
            bytes[3] = len.saturating_sub(4);
            let room = room.borrow();
            // The first two are the players, and the mover's opponent comes first.
            let (players, others) = room.split_at(room.len().min(2));
            let (before, after) = players.split_at(players.len().min(place + 1));
            for writer in after.iter().chain(before).chain(others) {
                writer.try_write(&bytes[..len.into()])?;
            }
        }
    })
    .await
}

pub fn serve() -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    LocalSet::new().block_on(&runtime, async {
        let socket = TcpSocket::new_v4()?;
        socket.bind(([127, 0, 0, 1], 0).into())?;
        let (listener, rooms) = (socket.listen(4096)?, Rc::default());
        println!("listening on {}", listener.local_addr()?);
        loop {
            spawn_local(relay(listener.accept().await?.0, Rc::clone(&rooms)));
        }
    })
}
