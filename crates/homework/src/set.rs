//! The exercise that was set, as the engine takes it.

use trylevel_link::{self as link, Link};
use trylevel_protocol::{HomeworkAsk, HomeworkQuestion, Options, Personality, Placement, Scenario};

pub(crate) fn question(Link { ir, settings }: Link) -> HomeworkQuestion {
    let exercise = settings.exercise.unwrap_or_default();
    let is_of_source = matches!(settings.ir_from, link::IrFrom::Source | link::IrFrom::Author);
    let options = Options {
        personality: match settings.personality {
            None => Personality::AsWritten,
            Some(link::Personality::Cxx) => Personality::Cxx,
            Some(link::Personality::Seh3) => Personality::Seh3,
            Some(link::Personality::Seh4) => Personality::Seh4,
        },
        placement: match settings.placement {
            link::Placement::EveryCall => Placement::EveryCall,
            link::Placement::Llvm => Placement::Llvm,
            link::Placement::Fewest => Placement::Fewest,
            link::Placement::Scopes => Placement::Scopes,
        },
        function: exercise.task.map(|task| task.function).or(settings.function),
        source: Some(settings.source).filter(|source| is_of_source && !source.is_empty()),
        ..Options::default()
    };
    let ask = match exercise.prediction {
        Some(prediction) => HomeworkAsk::Output(scenario(&prediction.run)),
        None => HomeworkAsk::Stores(Vec::new()),
    };
    HomeworkQuestion { ir, options, ask }
}

/// The scenario that a link's run stands for.
pub fn scenario(run: &link::Run) -> Scenario {
    let link::Run { entry, arguments, calls, outer_frame, safe_seh, switches, bases, step: _ } =
        run.clone();
    Scenario { entry, arguments, calls, outer_frame, safe_seh, switches, bases }
}
