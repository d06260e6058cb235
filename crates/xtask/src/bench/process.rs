//! The time and memory of whole processes.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    /// Wall-clock times in milliseconds.
    pub median: f64,
    pub fastest: f64,
    pub slowest: f64,
    /// The largest resident size of any run, in megabytes.
    pub memory: f64,
}

/// Runs the commands in turn, `rounds` times after one round to warm up. Taking turns spreads any
/// other load on the machine over all of them.
pub fn measure<const N: usize>(commands: [Command; N], rounds: usize) -> Result<[Cost; N]> {
    measure_with_status(commands, rounds, 0)
}

/// The same for commands that must all exit with `status`.
pub fn measure_with_status<const N: usize>(
    mut commands: [Command; N],
    rounds: usize,
    status: i32,
) -> Result<[Cost; N]> {
    let mut samples = [const { Vec::new() }; N];
    for round in 0..=rounds {
        for (command, samples) in commands.iter_mut().zip(&mut samples) {
            let start = Instant::now();
            let usage = command.stdout(Stdio::null()).spawn()?.wait4()?;
            let time = start.elapsed().as_secs_f64() * 1e3;
            ensure!(usage.status.code() == Some(status), "{command:?} ended with {}", usage.status);
            if round > 0 {
                samples.push((time, usage.rusage.maxrss as f64 / 1e6));
            }
        }
    }
    Ok(samples.map(|mut samples| {
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        Cost {
            median: samples[rounds / 2].0,
            fastest: samples[0].0,
            slowest: samples[rounds - 1].0,
            memory: samples.iter().map(|sample| sample.1).fold(0.0, f64::max),
        }
    }))
}
