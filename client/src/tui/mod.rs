pub async fn run(_: crate::launch::Launch, _: crate::launch::Start) -> anyhow::Result<()> {
    Ok(())
}
