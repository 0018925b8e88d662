//! Cuts a room with a fault down to a few colliders and ticks, and prints it.

use crate::engine::Report;
use crate::fault::Fault;
use crate::form::Form;
use crate::play::{Outcome, run};
use crate::room::{Input, Options, Role, Room};
use crate::{Q, V};

/// The same kind of fault, from a later start and with as little in the room as will do.
pub fn shrink(whole: &Room, outcome: &Outcome, fault: &Fault) -> Room {
    let fails = |room: &Room| run(room).faults.iter().any(|other| other.kind == fault.kind);
    let restart = |back: usize| {
        let mut room =
            Room { ticks: fault.tick.saturating_sub(back)..fault.tick + 1, ..whole.clone() };
        let (reports, poses) = &outcome.history[room.ticks.start];
        for (walker, report) in room.walkers.iter_mut().zip(reports) {
            (walker.at, walker.velocity) = (report.at, report.velocity);
        }
        for (solid, pose) in room.solids.iter_mut().zip(poses) {
            if let Role::Crate { .. } = solid.role {
                (solid.at, solid.turn) = *pose;
            }
        }
        room
    };
    let mut room = [0, 1, 2, 3, 5, 8, 12, 20, 40, 100]
        .map(restart)
        .into_iter()
        .find(fails)
        .unwrap_or_else(|| restart(fault.tick));
    let attempt = |room: &mut Room, change: &dyn Fn(&mut Room)| {
        let mut smaller = Room { is_closed: false, ..room.clone() };
        change(&mut smaller);
        if !smaller.walkers.is_empty() && fails(&smaller) {
            *room = smaller;
        }
    };
    for index in (0..room.walkers.len()).rev() {
        attempt(&mut room, &|room| drop(room.walkers.remove(index)));
    }
    for index in 0..room.walkers.len() {
        attempt(&mut room, &|room| room.walkers[index].options = Options::default());
    }
    for index in (0..room.solids.len()).rev() {
        attempt(&mut room, &|room| drop(room.solids.remove(index)));
    }
    for index in 0..room.solids.len() {
        let facets: Vec<_> = room.solids[index]
            .form
            .pieces(room.flat)
            .into_iter()
            .map(|piece| piece.points)
            .collect();
        if let Form::Field(..) = room.solids[index].form {
            attempt(&mut room, &|room| room.solids[index].form = Form::Mesh(facets.clone()));
        }
        for part in (0..facets.len()).rev() {
            attempt(&mut room, &|room| match &mut room.solids[index].form {
                Form::Mesh(facets) if facets.len() > 1 => drop(facets.remove(part)),
                Form::Voxels(_, cells) if cells.len() > 1 => _ = cells.remove(part),
                _ => {}
            });
        }
    }
    room
}

/// Prints a small room and what happens in it. A rotation is an axis times an angle.
pub fn describe(room: &Room) {
    let text = |v: V| format!("{:?}", &v.as_vec3().to_array()[..if room.flat { 2 } else { 3 }]);
    let list =
        |points: &[V]| points.iter().map(|point| text(*point)).collect::<Vec<_>>().join(", ");
    let turn = |q: Q| {
        format!("{:?}", &q.to_scaled_axis().as_vec3().to_array()[if room.flat { 2 } else { 0 }..])
    };
    let form = |form: &Form| match form {
        Form::Cuboid(half) => format!("cuboid({})", text(*half)),
        Form::Hull(points) => format!("hull([{}])", list(points)),
        Form::Mesh(facets) => format!("mesh([{}])", list(&facets.concat())),
        Form::Voxels(size, cells) => format!("voxels({size}, [{}])", list(cells)),
        other => format!("{other:?}"),
    };
    let role = |role: Role| match role {
        Role::Mover { one_way, .. } => if one_way { "one-way mover" } else { "mover" }.to_string(),
        other => format!("{other:?}"),
    };
    let time = |tick: usize| tick as f64 / room.hertz;
    println!("  {} Hz, tilt {}, ticks {:?}", room.hertz, turn(room.tilt), room.ticks);
    for (index, solid) in room.solids.iter().enumerate() {
        let (at, rotation) = solid.pose(time(room.ticks.start));
        println!(
            "  solid {index}: {} at {} turned {}, {}{}",
            form(&solid.form),
            text(at),
            turn(rotation),
            role(solid.role),
            solid.walkable.map_or("", |is_walkable| if is_walkable {
                ", always a floor"
            } else {
                ", never a floor"
            })
        );
    }
    for w in &room.walkers {
        let degrees = w.max_angle.to_degrees().round();
        println!(
            "  walker: {} at {}, skin {} step {} snap {} floor {degrees}",
            form(&w.form),
            text(w.at),
            w.skin,
            w.step,
            w.snap
        );
        if w.options != Options::default() {
            println!("      {:?}", w.options);
        }
    }
    let last = room.ticks.end;
    let outcome = run(&Room { ticks: room.ticks.start..last + 1, ..room.clone() });
    for (tick, (reports, poses)) in (room.ticks.start..)
        .zip(&outcome.history)
        .filter(|(tick, _)| tick + 5 > last || *tick == room.ticks.start)
    {
        for (report, walker) in reports.iter().zip(&room.walkers) {
            let (Report { on_floor, crushed, .. }, Input { run, leap, drop }) =
                (report, walker.script[tick]);
            let (at, rise) = (text(report.at), report.velocity.dot(room.up()) as f32);
            println!(
                "  {tick}: at {at} rising {rise} floor {on_floor} crushed {crushed}; next run {} leap {leap} drop {drop}",
                text(run)
            );
        }
        for (index, (at, rotation)) in poses
            .iter()
            .enumerate()
            .filter(|(index, _)| !matches!(room.solids[*index].role, Role::Fixed | Role::OneWay))
        {
            println!("      solid {index} at {} turned {}", text(*at), turn(*rotation));
        }
    }
    outcome.faults.iter().take(4).for_each(|fault| println!("  {fault}"));
}
