//! A series as JSON, ready to be charted.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Activity, Series, Usage};

impl Serialize for Series {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let items = self.items().map(|stock| {
            json!({
                "name": stock.name(),
                "total": stock.total(),
                "ground": stock.ground(),
                "made": stock.made(),
                "used": stock.used(),
                "made_per_minute": rounded(self.per_minute(stock.made_so_far())),
                "used_per_minute": rounded(self.per_minute(stock.used_so_far())),
            })
        });
        let whole = json!({
            "seconds": self.seconds(),
            "items": Value::from_iter(items),
            "benches": Value::from_iter(self.benches().map(usage)),
            "robots": Value::from_iter(self.robots().map(usage)),
            "fleet": self.fleet().map(usage),
            "deliveries_per_minute": rounded(self.per_minute(self.deliveries_so_far())),
            "bottleneck": self.bottleneck(),
            "partial": self.is_partial(),
        });
        whole.serialize(serializer)
    }
}

/// `name`, and under `activities` the `activity`, `share`, `shares` and `subject` of each that
/// took any time.
fn usage(usage: &Usage) -> Value {
    let seen = Activity::ALL.iter().copied().filter(|activity| usage.share(*activity) > 0.0);
    let activities = seen.map(|activity| {
        json!({
            "activity": activity,
            "share": usage.share(activity),
            "shares": rounded(usage.shares(activity)),
            "subject": usage.subject(activity),
        })
    });
    json!({ "name": usage.name(), "activities": Value::from_iter(activities) })
}

fn rounded(numbers: Vec<f64>) -> Value {
    numbers.into_iter().map(|number| (number * 1e4).round() / 1e4).collect()
}
