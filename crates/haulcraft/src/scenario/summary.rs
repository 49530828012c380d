//! Where a run stands, as JSON.

use serde_json::json;

use super::Run;
use crate::base::inserted;
use crate::command::{Json, summed};

impl Run {
    /// What `haulcraft run --json` prints: `ok`, `seconds`, `hash`, `deliveries`, `containers`,
    /// `ground`, `robots`, and `steps` for those that were run.
    pub fn summary(&self) -> Json {
        let (economy, content) = (&self.economy, self.economy.content());
        let containers = economy.containers().map(|container| {
            let holds = summed(content, container.stacks().map(|(_, stack)| stack));
            (container.reference().to_string(), json!(holds))
        });
        let robots = economy.robots().map(|robot| {
            let fields = json!({
                "status": robot.status(),
                "fuel": robot.fuel(),
                "distance": robot.distance(),
                "deliveries": robot.deliveries(),
            });
            (economy.label(robot.id()).to_string(), fields)
        });
        json!({
            "deliveries": economy.robots().map(|robot| robot.deliveries()).sum::<u64>(),
            "robots": Json::Object(inserted(robots)),
            "ok": self.is_ok(),
            "seconds": content.seconds(economy.now()),
            "hash": format!("{:016x}", economy.hash()),
            "containers": Json::Object(inserted(containers)),
            "ground": summed(content, economy.ground().map(|ground| ground.stack().clone())),
            "steps": self.results,
        })
    }
}
