//! One step of an environment, and its observation, beside the time to write as many bytes.

use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use xreversi_core::{Cpu, Environment, Position, Size, Square};

use crate::{group, time};

pub fn bench<S: Size>(c: &mut Criterion, samples: &[(Position<S>, Square)]) {
    let (size, len) = (samples[0].0.size(), samples.len());
    let (starts, actions): (Vec<_>, Vec<_>) =
        samples.iter().map(|&(at, to)| (at, to.index(size).unwrap() as u16)).unzip();
    let games = Environment::new(size, len).starts(&starts).unwrap();

    let mut step = group(c, "environment_step", size, len as u64);
    for cpu in Cpu::available() {
        step.bench_function(cpu.name(), |b| {
            let new = || games.clone().cpu(cpu);
            b.iter_batched_ref(new, |games| games.step(&actions), BatchSize::PerIteration);
        });
    }
    step.finish();

    let (values, mut masks) = (len * 3 * size.squares(), vec![false; len * (size.squares() + 1)]);
    let (mut bytes, mut floats) = (vec![0u8; values], vec![0f32; values]);
    let mut observe = group(c, "environment_observe", size, len as u64);
    for cpu in Cpu::available() {
        let games = games.clone().cpu(cpu);
        time(&mut observe, &format!("{cpu}_u8"), || games.observe(&mut bytes, &mut masks));
        time(&mut observe, &format!("{cpu}_f32"), || games.observe(&mut floats, &mut masks));
    }
    time(&mut observe, "fill_u8", || {
        black_box(&mut bytes).fill(1);
        black_box(&mut masks).fill(true);
    });
    observe.finish();
}
