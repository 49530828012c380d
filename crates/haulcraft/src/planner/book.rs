//! The part of the content that can matter to one question, in the planner's terms.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::pool::{Good, Pool};
use super::schedule::Usable;
use crate::base::{Data, Fixed, ItemId, SortedMap, SortedSet};
use crate::content::def::Planning;
use crate::content::{Content, Item, ModifierSpec, Recipe, RecipeId, Selection};

/// Yields are in millionths, because a modifier can make them fractional.
pub(super) const WHOLE: u128 = Fixed::SCALE as u128;

/// The rule whose inputs are the goals. Every plan ends by running it once.
pub(super) const GOAL: usize = 0;

/// The caller's arguments, looked up.
#[derive(Clone, Debug, Default)]
pub(super) struct Request {
    pub goals: Vec<Selection>,
    pub stock: Vec<Selection>,
    pub raw: SortedSet<ItemId>,
    pub preferred: SortedSet<RecipeId>,
    /// Lines of recipes, by their places, that are to take fewer items than they might.
    pub narrowed: Vec<(RecipeId, usize, Selection)>,
}

/// An index into [`Book::goods`].
pub(super) type Node = usize;

pub(super) struct Book<'a> {
    pub content: &'a Content,
    pub request: &'a Request,
    /// The goods that can be named beforehand. Wear and `keeps` make others as a plan runs.
    pub goods: Vec<Good>,
    nodes: FxHashMap<Good, Node>,
    pub data: Vec<Data>,
    /// Those nearest to the goal come first.
    pub rules: Vec<Rule<'a>>,
    /// By node, the rules that can end with more of it than they began with.
    pub makers: Vec<Vec<usize>>,
    /// By node, the rules that accept it.
    pub users: Vec<Vec<usize>>,
    /// By item, the least and the most wear that a rule puts on it.
    wear: SortedMap<ItemId, (u32, u32)>,
    pub stock: Pool,
}

/// A recipe with only what it gives for certain.
#[derive(Default)]
pub(super) struct Rule<'a> {
    /// Absent for the goal and for a pair.
    pub recipe: Option<&'a Recipe>,
    /// The inputs, then the tools.
    pub lines: Vec<Line<'a>>,
    pub inputs: usize,
    pub yields: Vec<Yield>,
    /// The most that one unit can add to each node, remainders included.
    pub gains: Vec<(Node, u64)>,
    pub preferred: bool,
    /// To be used only on what is in stock.
    pub avoided: bool,
    /// A modifier leaves a fraction, so a batch can give more than its units would one by one.
    pub fractional: bool,
    /// One unit may give what the next takes.
    pub feeds_itself: bool,
    /// Set if it stands for two rules that breed something. It is then among no node's makers.
    pub pair: Option<Pair>,
}

/// One generation of two rules that breed a good between them.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub node: Node,
    /// The two rules in order, each with its units.
    pub parts: [(usize, u64); 2],
    /// How many of the node it takes, and how many more it gives.
    pub seed: u64,
    pub gain: u64,
}

#[derive(Clone)]
pub(super) struct Line<'a> {
    pub selection: &'a Selection,
    pub count: u64,
    pub wear: u32,
    data: Option<usize>,
    /// The nodes that it accepts.
    pub nodes: SmallVec<[Node; 2]>,
}

pub(super) struct Yield {
    pub node: Node,
    /// Millionths for each unit.
    pub rate: u128,
    pub keeps: Option<usize>,
}

impl Line<'_> {
    pub fn with_count(&self, count: u64) -> Self {
        Self { count, ..self.clone() }
    }

    pub fn accepts(&self, good: Good) -> bool {
        self.selection.includes(good.item)
            && self.selection.durability().is_none_or(|wanted| wanted == good.durability)
            && self.data.is_none_or(|wanted| wanted == good.data)
    }

    /// What the pool holds that it accepts.
    pub fn offers(&self, pool: &Pool) -> impl Iterator<Item = (Good, u64)> {
        let held = self.selection.items().iter().flat_map(|&item| pool.of(item));
        held.filter(|(good, _)| self.accepts(*good))
    }

    /// How many units a tool lasts, if this line wears it.
    pub fn life(&self, tool: Good) -> Option<u64> {
        (self.wear > 0 && tool.durability > 0).then(|| tool.durability.div_ceil(self.wear).into())
    }
}

impl<'a> Rule<'a> {
    pub fn input_lines(&self) -> &[Line<'a>] {
        &self.lines[..self.inputs]
    }

    pub fn tool_lines(&self) -> &[Line<'a>] {
        &self.lines[self.inputs..]
    }

    /// The millionths of a node among one unit's outputs.
    pub fn rate(&self, node: Node) -> u128 {
        self.yields.iter().filter(|made| made.node == node).map(|made| made.rate).sum()
    }

    /// How many of a node one unit takes whatever is picked for its tags.
    pub fn surely_takes(&self, node: Node) -> u64 {
        let lines = self.input_lines().iter().filter(|line| *line.nodes == [node]);
        lines.fold(0, |sum, line| sum.saturating_add(line.count))
    }
}

impl<'a> Book<'a> {
    pub fn new(content: &'a Content, request: &'a Request) -> Self {
        Self::of_usable(content, request, None)
    }

    /// With `usable`, that says which recipes there are, and stands for the content's modifiers.
    pub fn of_usable(
        content: &'a Content,
        request: &'a Request,
        usable: Option<Usable<'_>>,
    ) -> Self {
        let mut book = Self {
            content,
            request,
            goods: Vec::new(),
            nodes: FxHashMap::default(),
            data: vec![Data::new()],
            rules: Vec::new(),
            makers: Vec::new(),
            users: Vec::new(),
            wear: SortedMap::new(),
            stock: Pool::default(),
        };
        for held in &request.stock {
            let node = book.intern(held.items()[0], Some(held));
            book.stock.add(book.goods[node], held.count);
        }
        let lines = request.goals.iter().map(|goal| book.line(goal, 0)).collect();
        book.rules.push(Rule { lines, inputs: request.goals.len(), ..Rule::default() });
        let factor_on = |recipe: &Recipe| match usable {
            Some(usable) => usable(recipe),
            None => Some(factor(content, recipe, |modifier| modifier.output)),
        };
        let is_usable = |recipe: &Recipe| usable.is_none_or(|usable| usable(recipe).is_some());
        for recipe in relevant(content, request, &is_usable) {
            let rule = book.rule(recipe, factor_on(recipe).unwrap_or(Fixed::ONE));
            book.rules.push(rule);
        }
        book.link();

        book
    }

    pub fn item(&self, node: Node) -> &'a Item {
        &self.content[self.goods[node].item]
    }

    /// A new one, without data.
    pub fn plain(&self, item: ItemId) -> Good {
        Good { item, durability: self.content[item].durability.unwrap_or(0), data: 0 }
    }

    /// The good's node. One that was worn along the way counts as a new one.
    pub fn node(&self, good: Good) -> Option<Node> {
        let whole = Good { data: good.data, ..self.plain(good.item) };
        [good, whole, self.plain(good.item)].iter().find_map(|good| self.nodes.get(good)).copied()
    }

    /// What a rule leaves behind for each of this good that it takes.
    pub fn remainder(&self, rule: &Rule<'_>, good: Good) -> Option<Good> {
        rule.recipe.and(self.content[good.item].remainder).map(|item| self.plain(item))
    }

    /// Whether the caller forbade crafting it.
    pub fn is_barred(&self, node: Node) -> bool {
        self.request.raw.contains(&self.goods[node].item)
    }

    /// The least and the most wear that a tool takes in all, if any rule wears it. It can pass
    /// its durability, since any that is left does one more unit.
    pub fn endurance(&self, tool: Good) -> Option<(u64, u64)> {
        let &(least, most) = self.wear.get(&tool.item)?;
        let (durability, wear) = (u64::from(tool.durability), u64::from(most));
        let even = durability.next_multiple_of(wear);
        Some(if least == most { (even, even) } else { (durability, durability + wear - 1) })
    }

    /// Whether a line could ask for a good that only wear or `keeps` makes, which has no node.
    pub fn has_hidden_goods(&self) -> bool {
        let keeps = self.rules.iter().flat_map(|rule| &rule.yields).any(|it| it.keeps.is_some());
        self.rules.iter().flat_map(|rule| &rule.lines).any(|line| {
            let worn = line.selection.items().iter().any(|item| self.wear.contains_key(item));
            !line.selection.is_by_item() && (keeps || worn)
        })
    }

    fn intern(&mut self, item: ItemId, like: Option<&Selection>) -> Node {
        let mut good = self.plain(item);
        good.durability = like.and_then(Selection::durability).unwrap_or(good.durability);
        good.data = like.and_then(Selection::data).map_or(0, |data| self.intern_data(data));
        *self.nodes.entry(good).or_insert_with(|| {
            self.goods.push(good);
            self.goods.len() - 1
        })
    }

    fn intern_data(&mut self, data: &Data) -> usize {
        self.data.iter().position(|known| known == data).unwrap_or_else(|| {
            self.data.push(data.clone());
            self.data.len() - 1
        })
    }

    fn line(&mut self, selection: &'a Selection, wear: u32) -> Line<'a> {
        for &item in selection.items() {
            self.intern(item, Some(selection));
            if let Some(remainder) = self.content[item].remainder {
                self.intern(remainder, None);
            }
            if wear > 0 && self.content[item].durability.is_some() {
                let range = self.wear.entry(item).or_insert((wear, wear));
                *range = (range.0.min(wear), range.1.max(wear));
            }
        }
        let data = selection.data().map(|data| self.intern_data(data));
        Line { selection, count: selection.count, wear, data, nodes: SmallVec::new() }
    }

    fn rule(&mut self, recipe: &'a Recipe, factor: Fixed) -> Rule<'a> {
        let tools = recipe.tools.iter().map(|tool| (&tool.selection, tool.wear));
        let lines = recipe.inputs.iter().map(|input| (input, 0)).chain(tools);
        let narrowed = &self.request.narrowed;
        let lines = Vec::from_iter(lines.enumerate().map(|(place, (selection, wear))| {
            let narrow = narrowed.iter().rfind(|(id, line, _)| (*id, *line) == (recipe.id, place));
            self.line(narrow.map_or(selection, |(.., narrow)| narrow), wear)
        }));
        let mut yields = Vec::new();
        for output in recipe.outputs.iter().filter(|output| output.chance == Fixed::ONE) {
            let node = self.intern(output.item, Some(&output.selection));
            let rate = u128::from(output.count()) * u128::from(factor.magnitude());
            yields.push(Yield { node, rate, keeps: output.keeps });
        }
        let fractional = yields.iter().any(|made| made.rate % WHOLE != 0);
        let feeds_itself = feeds_itself(self.content, recipe);
        // Such a rule may be run a unit at a time, and fractions do not outlive a job.
        if fractional && feeds_itself {
            for made in yields.iter_mut() {
                made.rate -= made.rate % WHOLE;
            }
        }
        let preferred = self.request.preferred.contains(&recipe.id);
        let avoided = recipe.plan == Planning::Avoid || salvages(self.content, recipe);
        Rule {
            recipe: Some(recipe),
            lines,
            inputs: recipe.inputs.len(),
            yields,
            gains: Vec::new(),
            preferred,
            avoided: avoided && !preferred,
            fractional,
            feeds_itself,
            pair: None,
        }
    }

    /// Fills in what needs every node to be known.
    fn link(&mut self) {
        let mut by_item: FxHashMap<ItemId, SmallVec<[Node; 2]>> = FxHashMap::default();
        for (node, good) in self.goods.iter().enumerate() {
            by_item.entry(good.item).or_default().push(node);
        }
        self.makers = vec![Vec::new(); self.goods.len()];
        self.users = self.makers.clone();
        let mut rules = std::mem::take(&mut self.rules);
        for (index, rule) in rules.iter_mut().enumerate() {
            for line in &mut rule.lines {
                let nodes = line.selection.items().iter().flat_map(|item| &by_item[item]).copied();
                line.nodes = nodes.filter(|&node| line.accepts(self.goods[node])).collect();
                // With no stock to spare, a tag is filled with what the caller said to gather.
                if self.stock.is_empty() && line.nodes.iter().any(|&node| self.is_barred(node)) {
                    line.nodes.retain(|node| self.is_barred(*node));
                }
                for &node in &line.nodes {
                    self.users[node].push(index);
                }
            }
            rule.gains = self.gains(rule);
            for &(node, _) in &rule.gains {
                self.makers[node].push(index);
            }
        }
        self.rules = rules;
    }

    fn gains(&self, rule: &Rule<'_>) -> Vec<(Node, u64)> {
        let mut gains = Vec::new();
        let mut add = |node: Node, count: u64| match gains.iter_mut().find(|(it, _)| *it == node) {
            Some((_, sum)) => *sum = count.saturating_add(*sum),
            None => gains.push((node, count)),
        };
        for made in &rule.yields {
            add(made.node, narrow(made.rate.div_ceil(WHOLE)));
        }
        for line in rule.input_lines() {
            let left = line.nodes.iter().filter_map(|&it| self.remainder(rule, self.goods[it]));
            let left: SortedSet<_> = left.map(|good| self.nodes[&good]).collect();
            for node in left {
                add(node, line.count);
            }
        }
        gains.retain_mut(|(node, count)| {
            *count = count.saturating_sub(rule.surely_takes(*node));
            *count > 0
        });
        gains
    }
}

/// Saturates.
pub(super) fn narrow(wide: u128) -> u64 {
    u64::try_from(wide).unwrap_or(u64::MAX)
}

/// The product of the content's modifiers on a recipe, at its first station.
pub(super) fn factor(
    content: &Content,
    recipe: &Recipe,
    which: impl Fn(&ModifierSpec) -> Fixed,
) -> Fixed {
    let applies = |modifier: &&ModifierSpec| {
        modifier.station.as_ref().is_none_or(|station| recipe.stations.first() == Some(station))
            && modifier.recipe.as_ref().is_none_or(|name| *name == recipe.name)
    };
    content.modifiers.iter().filter(applies).fold(Fixed::ONE, |product, it| product * which(it))
}

/// Worn or wielded, so a player would not collect it as a material.
pub(super) fn is_gear(item: &Item) -> bool {
    item.durability.is_some() || item.equip.is_some()
}

fn feeds_itself(content: &Content, recipe: &Recipe) -> bool {
    let taken = recipe.inputs.iter().flat_map(Selection::items);
    let left = taken.filter_map(|&item| content[item].remainder);
    let mut given = recipe.outputs.iter().map(|output| output.item).chain(left);
    given.any(|item| {
        recipe.inputs.iter().any(|line| line.includes(item))
            || recipe.tools.iter().any(|tool| tool.selection.includes(item))
    })
}

/// Turns gear, and nothing else, into materials.
pub(crate) fn salvages(content: &Content, recipe: &Recipe) -> bool {
    matches!(&*recipe.inputs, [only] if only.items().iter().all(|&item| is_gear(&content[item])))
        && recipe.outputs.iter().all(|output| !is_gear(&content[output.item]))
}

/// The recipes that lead to a goal, by their outputs or by their inputs' remainders.
pub(super) fn relevant<'a>(
    content: &'a Content,
    request: &Request,
    is_usable: &dyn Fn(&Recipe) -> bool,
) -> Vec<&'a Recipe> {
    let mut leavers: FxHashMap<ItemId, Vec<ItemId>> = FxHashMap::default();
    for item in content.items() {
        if let Some(left) = item.remainder {
            leavers.entry(left).or_default().push(item.id);
        }
    }
    let mut wanted: Vec<ItemId> = request.goals.iter().flat_map(|it| it.items()).copied().collect();
    let mut seen_items = vec![false; content.items().len()];
    let mut seen_recipes = vec![false; content.recipes().len()];
    // With nothing to run on, avoided recipes would only drag the whole content in.
    let is_free = |recipe: &Recipe| recipe.inputs.is_empty() && recipe.plan != Planning::Never;
    let has_means = !request.stock.is_empty() || content.recipes().iter().any(is_free);
    let mut recipes = Vec::new();
    let mut next = 0;
    while let Some(&item) = wanted.get(next) {
        next += 1;
        if std::mem::replace(&mut seen_items[item.index()], true) || request.raw.contains(&item) {
            continue;
        }
        let making = content.recipes_making(item).filter(|recipe| {
            recipe.outputs.iter().any(|output| output.item == item && output.chance == Fixed::ONE)
        });
        let full = leavers.get(&item).into_iter().flatten();
        for recipe in making.chain(full.flat_map(|&full| content.recipes_using(full))) {
            let allowed = match recipe.plan {
                Planning::Normal => true,
                Planning::Avoid => has_means || request.preferred.contains(&recipe.id),
                Planning::Never => false,
            };
            let only_raw = !recipe.outputs.is_empty()
                && recipe.outputs.iter().all(|output| request.raw.contains(&output.item));
            if allowed
                && !only_raw
                && !std::mem::replace(&mut seen_recipes[recipe.id.index()], true)
                && is_usable(recipe)
            {
                let tools = recipe.tools.iter().map(|tool| &tool.selection);
                wanted.extend(recipe.inputs.iter().chain(tools).flat_map(Selection::items));
                recipes.push(recipe);
            }
        }
    }
    recipes
}
