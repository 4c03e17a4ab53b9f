//! The files that `.ci/release` makes, used outside the checkout. `PARLOR_DIST` names their folder.

use std::{fs, process::Command};

use parlor_tests::{Pipe, Running, Server, User, api::get};
use serde_json::json;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Runs a script in this user's home, with the release's folder in `$dist`, and returns what it prints.
#[track_caller]
fn shell(user: &User, script: &str) -> String {
    let output = Command::new("sh")
        .args(["-ec", script])
        .current_dir(user.home.path())
        .env("dist", std::env::var("PARLOR_DIST").unwrap())
        .env("PARLOR_HOME", user.home.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// A user with a Linux archive's files in their home. Its programs must need no glibc newer than 2.17.
fn with_archive(arch: &str) -> User {
    let ada = User::new("ada");
    let archive = format!("$dist/parlor-{VERSION}-{arch}-unknown-linux-gnu.tar.gz");
    shell(
        &ada,
        &format!("tar -xzf \"{archive}\" --strip-components 1"),
    );
    shell(
        &ada,
        "test -x parlor-engine; grep -q admin completions/parlor.bash",
    );
    let versions = "readelf -V parlor* | grep -o 'GLIBC_2[.0-9]*' | sort -V | tail -1";
    let newest = shell(&ada, versions);
    let minor: u32 = newest.trim().split('.').nth(1).unwrap().parse().unwrap();
    assert!(minor <= 17, "{newest}");
    ada
}

/// Runs a command line in this user's home, on loopback alone.
fn command(user: &User, line: &str) -> Command {
    let (home, mut command) = (user.home.path(), Command::new("sh"));
    command
        .args(["-c", &format!("exec {line}")])
        .current_dir(home);
    command.envs([("PARLOR_HOME", home), ("WINEPREFIX", &home.join("wine"))]);
    command.envs([
        ("PARLOR_LISTEN", "127.0.0.1:0"),
        ("PARLOR_NO_ANNOUNCE", "1"),
        ("PARLOR_NO_DISCOVERY", "1"),
        ("PARLOR_NO_TABLES", "1"),
        ("WINEDEBUG", "-all"),
    ]);
    command
}

/// The server and one client are the release's. The other client is of this checkout.
fn hosts_a_game(user: &User, server: &str, client: &str) {
    let (_process, address) = Server::launch(&mut command(user, server));
    assert_eq!(get(&address, "/healthz", &[]).status, 200);
    assert!(
        get(&address, "/", &[])
            .text()
            .starts_with("<!doctype html>")
    );

    let client = format!("{client} pipe {address} --name ada");
    let mut ada = Pipe::over(Running::start(&mut command(user, &client)));
    let guest = User::new("bob");
    let mut bob = Pipe::over(guest.start(&["pipe", &address]));
    let position = "..X../..y../...../...../..Y.. 2 crab,horse mantis,ox dragon";
    let id = ada.create(json!({"game": "onitama", "position": position}));
    bob.on(&id, "join");
    bob.play(&id, "ox c1 c2");
    ada.play(&id, "horse c5 c4");
    assert_eq!(bob.on(&id, "resign")["result"]["winner"], 1);
}

#[test]
#[ignore = "needs what .ci/release builds; .ci/full runs it"]
fn the_archive_hosts_a_game_and_has_its_checksum() {
    let ada = with_archive(std::env::consts::ARCH);
    hosts_a_game(&ada, "./parlor-server", "./parlor");
    let checked = shell(&ada, "cd \"$dist\"; sha256sum --check SHA256SUMS");
    let files = shell(&ada, "ls \"$dist\"/parlor*");
    assert_eq!(checked.lines().count(), files.lines().count(), "{checked}");

    let alone = "./parlor play onitama --p1 hard --p2 random --pace 0 --seed 1 </dev/null";
    assert!(shell(&ada, alone).ends_with("winner: Player 1!\n"));

    // Only the module `myhostname` knows this name, and it answers with loopback.
    let server = Server::start(&[]);
    let name = server.address.replace("127.0.0.1", "club.localhost");
    let script = format!("mount --bind nss /etc/nsswitch.conf && ./parlor pipe {name}");
    let script = format!("echo 'hosts: myhostname' >nss; unshare -rm sh -c '{script}'");
    assert!(shell(&ada, &script).contains("welcome"));
}

#[test]
#[ignore = "needs what .ci/release builds; .ci/full runs it"]
fn the_package_installs_hosts_a_game_as_its_service_would_and_leaves_the_games_behind() {
    let ada = User::new("ada");
    let dpkg = "PATH=$PATH:/usr/sbin:/sbin dpkg --root=\"$PWD\" --log=dpkg.log \
        --force-depends,script-chrootless,not-root";
    let package = format!("$dist/parlor_{VERSION}_$(dpkg --print-architecture).deb");
    shell(
        &ada,
        &format!("mkdir -p var/lib/dpkg; {dpkg} --install \"{package}\""),
    );

    let home = ada.home.path();
    let unit = fs::read_to_string(home.join("usr/lib/systemd/system/parlor.service")).unwrap();
    let unit = unit.replace("ExecStart=/", &format!("ExecStart={}/", home.display()));
    fs::write(home.join("parlor.service"), &unit).unwrap();
    assert_eq!(
        shell(
            &ada,
            "systemd-analyze verify --man=no ./parlor.service 2>&1"
        ),
        ""
    );
    let start = unit.lines().find_map(|it| it.strip_prefix("ExecStart="));
    hosts_a_game(&ada, &start.unwrap().replace(" /", " ./"), "usr/bin/parlor");

    shell(&ada, &format!("{dpkg} --purge parlor"));
    let has = |path: &str| home.join(path).exists();
    assert!(!has("usr/bin/parlor") && has("var/lib/parlor/parlor.db"));
}

#[test]
#[ignore = "needs what .ci/release builds; .ci/full runs it"]
fn the_arm_archive_hosts_a_game_under_qemu() {
    let run = "qemu-aarch64 -L /usr/aarch64-linux-gnu ./parlor";
    hosts_a_game(&with_archive("aarch64"), &format!("{run}-server"), run);
}

#[test]
#[ignore = "needs what .ci/release builds; .ci/full runs it"]
fn the_windows_archive_hosts_a_game_under_wine() {
    let ada = User::new("ada");
    let archive = format!("$dist/parlor-{VERSION}-x86_64-pc-windows-gnu.zip");
    shell(&ada, &format!("unzip -qj \"{archive}\" '*.exe'"));
    // Wine 8 lacks this one function of Windows 10, from which Rust's library takes its random numbers.
    let source = "char SystemFunction036(void *, unsigned);
        int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }";
    fs::write(ada.home.path().join("prng.c"), source).unwrap();
    shell(
        &ada,
        "x86_64-w64-mingw32-gcc -shared -o bcryptprimitives.dll prng.c",
    );
    // Wine's first start is slow, and must not count against the server's.
    assert!(
        command(&ada, "wine parlor.exe --version")
            .status()
            .unwrap()
            .success()
    );
    hosts_a_game(&ada, "wine parlor-server.exe", "wine parlor.exe");
    command(&ada, "wineserver --wait").status().unwrap();
}
