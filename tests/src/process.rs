use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Output, Stdio},
    sync::{
        Mutex,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use escargot::{CargoBuild, format::Message};
use tempfile::TempDir;

use crate::Pipe;

/// How long a test waits for an event before it fails. Nothing waits this long when all is well.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// One of the three programs, built with the same profile as the caller, or taken from the folder that
/// `PARLOR_PROGRAMS` names.
pub fn binary(name: &str) -> &'static Path {
    static BUILT: Mutex<BTreeMap<String, &Path>> = Mutex::new(BTreeMap::new());
    let build = || {
        if let Some(folder) = std::env::var_os("PARLOR_PROGRAMS") {
            return &*Box::leak(Path::new(&folder).join(name).into_boxed_path());
        }
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.toml");
        // ring's build script watches what cargo tells a test about its package, and would be run again.
        let inherited = std::env::vars_os().filter_map(|(key, _)| key.into_string().ok());
        let about_package = inherited
            .filter(|key| key.starts_with("CARGO_PKG_") || key.starts_with("CARGO_MANIFEST_"));
        let cargo = about_package.fold(CargoBuild::new(), CargoBuild::env_remove);
        // Naming the workspace and a test keeps the features as they were for the tests, so that nothing is
        // compiled twice. An optimised program is to be measured, and must not have the tests' features.
        let mut build = cargo
            .manifest_path(manifest)
            .current_release()
            .arg("--workspace");
        if cfg!(debug_assertions) {
            build = build.arg("--test=system");
        }
        // That builds this package's programs too.
        let mut program = None;
        for message in build.bin(name).exec().unwrap() {
            if let Message::CompilerArtifact(built) = message.unwrap().decode().unwrap()
                && built.target.name == name
            {
                program = built.executable.map(Box::<Path>::from).or(program);
            }
        }
        &*Box::leak(program.unwrap())
    };
    BUILT
        .lock()
        .unwrap()
        .entry(name.into())
        .or_insert_with(build)
}

/// A process whose output is read line by line. It is killed when dropped.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
    errors: Option<thread::JoinHandle<String>>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, mut errors) = (
            BufReader::new(child.stdout.take().unwrap()),
            child.stderr.take().unwrap(),
        );
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let errors = thread::spawn(move || {
            let mut text = String::new();
            errors.read_to_string(&mut text).map(|_| text).unwrap()
        });
        Self {
            child,
            lines,
            errors: Some(errors),
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Writing to a process that has gone shows in what it does not print.
    pub fn write(&mut self, text: impl AsRef<[u8]>) {
        let _ = self.child.stdin.as_mut().unwrap().write_all(text.as_ref());
    }

    /// `None` at the end of the output.
    pub fn line(&mut self) -> Option<String> {
        self.line_within(PATIENCE)
    }

    pub fn line_within(&mut self, patience: Duration) -> Option<String> {
        let line = self.lines.recv_timeout(patience);
        assert_ne!(
            line,
            Err(RecvTimeoutError::Timeout),
            "the process printed nothing more"
        );
        line.ok()
    }

    /// Reads up to the first line that holds `text`, and returns it.
    pub fn until(&mut self, text: &str) -> String {
        self.until_any(&[text])
    }

    /// The same, for any of these texts.
    pub fn until_any(&mut self, texts: &[&str]) -> String {
        let mut seen = Vec::new();
        while let Some(line) = self.line() {
            if texts.iter().any(|text| line.contains(text)) {
                return line;
            }
            seen.push(line);
        }
        panic!("no {texts:?} in:\n{}\n{}", seen.join("\n"), self.finish().1)
    }

    pub fn signal(&self, name: &str) {
        signal(self.id(), name);
    }

    /// Closes the input, waits for the end, and returns the status and standard error.
    pub fn finish(&mut self) -> (ExitStatus, String) {
        self.child.stdin = None;
        while self.line().is_some() {}
        (
            self.child.wait().unwrap(),
            self.errors
                .take()
                .map(|errors| errors.join().unwrap())
                .unwrap_or_default(),
        )
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

pub(crate) fn signal(id: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {id}")])
            .status()
            .unwrap()
            .success()
    );
}

/// Someone with a `PARLOR_HOME` of their own, who never looks at or announces to the LAN.
pub struct User {
    pub name: String,
    pub home: TempDir,
    /// The folder of the programs that they run, unless those are today's.
    pub programs: Option<PathBuf>,
}

impl User {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            home: tempfile::tempdir().unwrap(),
            programs: None,
        }
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = match &self.programs {
            Some(folder) => Command::new(folder.join(program)),
            None => Command::new(binary(program)),
        };
        command
            .args(arguments)
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command
            .env("PARLOR_HOME", self.home.path())
            .env("USER", &self.name)
            .current_dir(self.home.path());
        command.envs([
            ("PARLOR_NO_DISCOVERY", "1"),
            ("PARLOR_NO_ANNOUNCE", "1"),
            ("PARLOR_NO_TABLES", "1"),
            ("PARLOR_LISTEN", "127.0.0.1:0"),
        ]);
        command
    }

    pub fn start(&self, arguments: &[&str]) -> Running {
        Running::start(&mut self.command("parlor", arguments))
    }

    /// Runs a program to its end on this input.
    pub fn run(&self, program: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
        let mut command = self.command(program, arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        thread::spawn(move || stdin.write_all(&input));
        let (id, (sender, ended)) = (child.id(), mpsc::channel());
        thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
        ended.recv_timeout(10 * PATIENCE).unwrap_or_else(|_| {
            signal(id, "KILL");
            panic!("{program} {arguments:?} does not end")
        })
    }

    /// What `parlor` prints, when it succeeds.
    pub fn says(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> String {
        let output = self.run("parlor", arguments, input);
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// The one line with which a program fails.
    pub fn is_refused(&self, program: &str, arguments: &[&str]) -> String {
        let output = self.run(program, arguments, "");
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), error.lines().count()),
            (Some(1), 1),
            "{error}"
        );
        error
    }

    pub fn pipe(&self, server: &Server) -> Pipe {
        let mut arguments = vec!["pipe", &server.address];
        arguments.extend(
            server
                .flags
                .iter()
                .map(String::as_str)
                .filter(|&flag| flag == "--no-tls"),
        );
        Pipe::over(self.start(&arguments))
    }
}

/// A `parlor-server` with its data under its owner's home.
pub struct Server {
    pub owner: User,
    pub address: String,
    pub process: Running,
    flags: Vec<String>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::owned_by(User::new("owner"), flags)
    }

    pub fn owned_by(owner: User, flags: &[&str]) -> Self {
        let (process, address) = Self::launch(&mut owner.command("parlor-server", flags));
        Self {
            owner,
            address,
            process,
            flags: flags.iter().map(|&flag| flag.into()).collect(),
        }
    }

    /// Starts any command that runs a server, and waits until it listens.
    pub fn launch(command: &mut Command) -> (Running, String) {
        let mut process = Running::start(command);
        let address = process
            .until("")
            .strip_prefix("listening on ")
            .unwrap()
            .to_owned();
        (process, address)
    }

    pub fn data(&self) -> PathBuf {
        self.owner.home.path().join("server")
    }

    /// SIGKILL, and a new start on a new port with the same data.
    pub fn restart(&mut self) {
        self.restart_on("127.0.0.1:0");
    }

    /// The same, on the same port, for clients that reconnect by themselves.
    pub fn restart_in_place(&mut self) {
        self.restart_on(&self.address.clone());
    }

    fn restart_on(&mut self, address: &str) {
        self.process.kill();
        let mut command = self.owner.command("parlor-server", &[]);
        (self.process, self.address) =
            Self::launch(command.args(&self.flags).env("PARLOR_LISTEN", address));
    }

    /// SIGTERM, and waits for the end.
    pub fn stop(&mut self) {
        self.process.signal("TERM");
        self.process.finish();
    }

    /// Starts again, on a new port, as if on a day with no backup yet, and returns the one that the server then makes.
    pub fn next_daily_backup(&mut self) -> PathBuf {
        self.stop();
        let _ = std::fs::remove_dir_all(self.data().join("backups"));
        self.restart();
        // A server finishes the backup that it has begun before it stops.
        self.stop();
        self.restart();
        let mut backups = std::fs::read_dir(self.data().join("backups")).unwrap();
        backups.next().unwrap().unwrap().path()
    }

    pub fn admin(&self, order: &[&str]) -> String {
        let output = self
            .owner
            .run("parlor-server", &[&["admin"], order].concat(), "");
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }
}
