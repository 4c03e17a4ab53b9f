/// Puts this thread, and those that it starts, in Linux's idle class. A merely low priority would let it
/// finish its time slice while a move waits.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{
            NormalThreadSchedulePolicy::Idle, ThreadPriority, ThreadSchedulePolicy,
        };

        let (thread, policy) = (
            thread_priority::thread_native_id(),
            ThreadSchedulePolicy::Normal(Idle),
        );
        if let Err(error) =
            thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, policy)
        {
            tracing::debug!("cannot lower a thread's priority: {error:?}");
        }
    }
}
