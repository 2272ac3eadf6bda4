#include "engine/plan/flattening.hpp"

#include "engine/components/wiring.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/model/components.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

namespace takt {
namespace {

class Flattener {
public:
    explicit Flattener(Flattened& flat) : flat_(flat) {}

    void make(const Copy& root) {
        Model& model = flat_.model = *root.body;
        wiring_.add(root, std::exchange(model.links, {}));
        add_blocks(root, std::exchange(model.blocks, {}));
        wiring_.finish(flat_);
        spell_out_families();
    }

private:
    /// The blocks of an instance that links from outside it lead to. Any other name stands for itself.
    std::vector<std::string> entrances_of(const std::string& name) const {
        const auto instance = flat_.nesting.instances.find(name);
        if (instance == flat_.nesting.instances.end())
            return {name};
        Names inside;
        for (const int block : instance->second.blocks)
            inside.insert(flat_.model.blocks[block].name);
        std::vector<std::string> entrances;
        for (const Link& link : flat_.model.links)
            if (inside.contains(link.to) && !inside.contains(link.from))
                entrances.push_back(link.to);
        if (entrances.empty())
            entrances.push_back(name);
        return entrances;
    }

    /// A record at `Cells/Lathe` is at the lathe of any copy, and a step there can be done at any.
    void spell_out_families() {
        const auto members_of = [this](const std::string& name) {
            const auto found = family_numbers_.find(name);
            if (found == family_numbers_.end())
                return std::vector{name};
            return flat_.nesting.families[found->second].members;
        };
        for (Record& record : flat_.model.records)
            for (std::vector<std::string>* blocks : {&record.from, &record.at})
                *blocks = std::ranges::to<std::vector>(
                    *blocks | std::views::transform(members_of) | std::views::join |
                    std::views::transform([this](const std::string& name) { return entrances_of(name); }) |
                    std::views::join);
        for (EntityType& type : flat_.model.types) {
            for (RouteStep& step : type.route) {
                if (family_numbers_.contains(step.at))
                    step.any.push_back({std::exchange(step.at, {}), std::exchange(step.time, {})});
                for (const Alternative& one : std::exchange(step.any, {}))
                    for (const std::string& block : members_of(one.at))
                        step.any.push_back({block, one.time, one.set});
            }
        }
    }

    void add_copy(const Copy& copy) {
        Model made = *copy.body;
        made.layout.clear();
        made.parameters = {};
        rename(made, renames_for(copy));
        made.parameters.entries = copy.parameters;
        // An instance that stays, as in unpacking, goes on counting its own copies.
        for (Block& block : made.blocks)
            for (Entry& field : block.fields.entries)
                if (field.name == "with" && copy.has_number && block.fields.contains("copies"))
                    for (Entry& given : field.value.table.entries)
                        given.value.text = with_name_replaced(given.value.text, copy.prefix + "copy", "copy");
        for_each_own_list([&](auto list) {
            std::ranges::move(items_of(made.*list), std::back_inserter(items_of(flat_.model.*list)));
        });
        for (const std::string& shared : copy.shared_prefixes)
            for (const std::string& name : *copy.own)
                family(shared + name).members.push_back(copy.prefix + name);
        wiring_.add(copy, std::move(made.links));
        add_blocks(copy, std::move(made.blocks));
    }

    /// `blocks` are those of the copy's body, with their names resolved.
    void add_blocks(const Copy& copy, std::vector<Block> blocks) {
        auto instance = copy.instances.begin();
        for (std::size_t n = 0; n < blocks.size(); ++n) {
            if (instance != copy.instances.end() && instance->block == &copy.body->blocks[n])
                add_instance(copy, *instance++);
            else if (!copy.outer || !is_port(blocks[n].kind))
                flat_.model.blocks.push_back(std::move(blocks[n]));
        }
    }

    void add_instance(const Copy& outer, const Instance& instance) {
        const auto first = static_cast<int>(flat_.model.blocks.size());
        for (const Copy& copy : instance.copies)
            add_copy(copy);
        const auto blocks = std::views::iota(first, static_cast<int>(flat_.model.blocks.size()));
        auto& instances = flat_.nesting.instances;
        instances[outer.prefix + instance.block->name] = {std::ranges::to<std::vector>(blocks),
                                                          static_cast<int>(instance.copies.size())};
        for (const std::string& shared : outer.shared_prefixes) {
            Nesting::Contents& together = instances[shared + instance.block->name];
            together.blocks.append_range(blocks);
            together.copies = std::max(together.copies, static_cast<int>(instance.copies.size()));
        }
    }

    Renames renames_for(const Copy& copy) {
        const auto [known, is_new] = words_.try_emplace(copy.body);
        if (is_new) {
            known->second = references_in(*copy.body);
            known->second.insert(copy.own->begin(), copy.own->end());
        }
        Renames renames;
        for (const std::string& word : known->second)
            if (std::string name = copy.resolved(word); name != word)
                renames.emplace_hint(renames.end(), word, std::move(name));
        return renames;
    }

    Nesting::Family& family(const std::string& name) {
        std::vector<Nesting::Family>& families = flat_.nesting.families;
        const auto [found, is_new] = family_numbers_.try_emplace(name, families.size());
        return is_new ? families.emplace_back(name) : families[found->second];
    }

    Flattened& flat_;
    Wiring wiring_;
    /// All the names in each body.
    std::unordered_map<const Model*, Names> words_;
    std::unordered_map<std::string, std::size_t> family_numbers_;
};

} // namespace

bool is_flat(const Model& model) {
    return model.components.empty() && model.overrides.empty() &&
           std::ranges::none_of(model.blocks, [](const Block& block) { return block.kind >= BlockKind::component; }) &&
           std::ranges::all_of(model.links,
                               [](const Link& link) { return link.from_port.empty() && link.to_port.empty(); });
}

Flattened flatten(const Model& model, const std::string& only) {
    Flattened flat;
    const std::unique_ptr<Copy> root = list_copies(model, only, flat.problems);
    if (flat.problems.empty())
        Flattener(flat).make(*root);
    if (only.empty()) {
        flat.model.components.clear();
        flat.model.overrides = {};
    }
    return flat;
}

void trace_back(std::vector<Problem>& problems, const Nesting& nesting, const std::vector<int>& link_numbers) {
    if (problems.empty())
        return;
    // The last family of a name is the widest.
    std::unordered_map<std::string_view, std::string_view> families;
    for (const auto& [name, members] : nesting.families)
        for (const std::string& member : members)
            families[member] = name;
    std::set<std::tuple<std::string_view, std::string, int, std::string>> seen;
    for (Problem& problem : problems)
        if (Place& place = problem.place; place.part == Place::Part::link && !link_numbers.empty() && place.index >= 0)
            place.index = link_numbers[place.index];
    std::erase_if(problems, [&](const Problem& problem) {
        // The copies' messages differ in the numbers within their names.
        std::string words = problem.place.entry + problem.message;
        std::erase_if(words, [](char c) { return c >= '0' && c <= '9'; });
        const auto family = families.find(problem.place.name);
        return family != families.end() &&
               !seen.emplace(family->second, problem.place.field, problem.place.index, words).second;
    });
}

} // namespace takt
