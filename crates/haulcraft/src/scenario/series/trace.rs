//! Following starvation back to its source, order by order.

use super::{Activity, Series, Usage};
use crate::base::{ItemId, Name, SortedSet};
use crate::content::{Recipe, Select};

/// An order that lacks something for this share of the time is held back by it.
const STARVED: f64 = 0.02;
/// With no more than this share of what was used left, a supply is spent.
const DREGS: f64 = 0.1;

/// A bench, and the recipe of one of its stock orders.
type Order<'a> = (&'a Usage, &'a Recipe);

/// Who waits for whom.
pub(super) struct Trace<'a> {
    series: &'a Series,
    orders: Vec<Order<'a>>,
    /// Those whose products no other order takes, or else all.
    last: Vec<Order<'a>>,
}

impl<'a> Trace<'a> {
    pub fn new(series: &'a Series) -> Self {
        let mut orders = Vec::new();
        for bench in series.benches() {
            let recipes = bench.recipes().filter_map(|name| series.content.recipe(name).ok());
            orders.extend(recipes.map(|recipe| (bench, recipe)));
        }
        let ordered = SortedSet::from_iter(orders.iter().map(|(_, recipe)| recipe.id));
        let mut last = orders.clone();
        last.retain(|(_, recipe)| {
            let product = recipe.outputs.first().into_iter();
            let mut users = product.flat_map(|output| series.content.recipes_using(output.item));
            !users.any(|user| user.id != recipe.id && ordered.contains(&user.id))
        });
        if last.is_empty() {
            last.clone_from(&orders);
        }
        Self { series, orders, last }
    }

    /// The items of a name, a tag or a choice.
    fn items(&self, lacked: &Name) -> Vec<ItemId> {
        lacked.select(&self.series.content).map_or(Vec::new(), |it| it.items().to_vec())
    }

    fn suppliers(&self, lacked: &Name) -> Vec<Order<'a>> {
        let items = self.items(lacked);
        let mut suppliers = self.orders.clone();
        suppliers.retain(|(_, recipe)| recipe.outputs.iter().any(|it| items.contains(&it.item)));
        suppliers
    }

    /// The benches of the last orders, of those that they wait for, and so on. An order whose supply
    /// is spent does not count, since a quicker bench would only get there sooner.
    pub fn limiting_benches(&self) -> SortedSet<&'a Name> {
        let (mut open, mut seen) = (self.last.clone(), SortedSet::new());
        let mut benches = SortedSet::new();
        while let Some(order @ (bench, recipe)) = open.pop() {
            if self.spent_supply(order).is_none() {
                benches.insert(bench.name());
                for item in bench.lacks(&recipe.name, STARVED).filter(|item| seen.insert(*item)) {
                    open.extend(self.suppliers(item));
                }
            }
        }
        benches
    }

    /// Who lacks what, if a last order has come to a stand for good.
    pub fn exhaustion(&self) -> Option<(&'a Usage, &'a Name)> {
        self.last.iter().find_map(|order| self.spent_supply(*order))
    }

    /// Whether the last orders have all that they ask for.
    pub fn is_satisfied(&self) -> bool {
        !self.last.is_empty() && self.last.iter().all(is_met)
    }

    /// Who lacks what, if the order now waits only for what nothing makes and nobody has.
    fn spent_supply(&self, order: Order<'a>) -> Option<(&'a Usage, &'a Name)> {
        let (mut open, mut seen, mut cause) = (vec![order], SortedSet::new(), None);
        while let Some((bench, recipe)) = open.pop() {
            let (Activity::Starved, item) = bench.order_now(&recipe.name)? else { return None };
            if seen.insert(item) {
                let suppliers = self.suppliers(item);
                if suppliers.is_empty() {
                    cause = Some(self.is_spent(item).then_some((bench, item))?);
                }
                open.extend(suppliers);
            }
        }
        cause
    }

    fn is_spent(&self, lacked: &Name) -> bool {
        let items = self.items(lacked).into_iter();
        let mut stocks = items.filter_map(|item| self.series.item(&self.series.content[item].name));
        stocks.all(|stock| {
            stock.total().last().is_none_or(|left| *left as f64 <= DREGS * stock.used() as f64)
        })
    }
}

fn is_met((bench, recipe): &Order<'_>) -> bool {
    matches!(bench.order_now(&recipe.name), Some((Activity::Stocked, _)))
}
