//! The screens, driven by keys and clicks against a real server in this process.

mod around_the_board;
mod club;
mod days;
mod expedition;
mod interruptions;
mod learning;
mod moving;
mod playing;
mod random_input;
mod rig;
mod saving;
mod screens;
mod seasons;
mod studying;
mod variants;
