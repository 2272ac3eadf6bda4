#include "ui/panels/problem_list.hpp"

#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {

ProblemList::ProblemList(Document& document, std::function<void(const Place&)> go_to) {
    setObjectName("problems");
    setAccessibleName("Problems");
    setWordWrap(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportMargins(10, 6, 10, 0);
    const auto pick = [this, go_to = std::move(go_to)](const QListWidgetItem* item) {
        if (row(item) < std::ssize(problems_))
            go_to(Place(problems_[row(item)].place));
    };
    connect(this, &QListWidget::itemClicked, this, pick);
    connect(this, &QListWidget::itemActivated, this, pick);
    connect(&document, &Document::checked, this, [this, &document] { fill(document.compiled().problems); });
    fill({});
}

void ProblemList::fill(std::vector<Problem> problems) {
    constexpr std::size_t most_rows = 200;
    std::ranges::stable_sort(problems, std::greater(), &Problem::severity);
    const std::size_t left_out = problems.size() - std::min(problems.size(), most_rows);
    problems.resize(problems.size() - left_out);
    problems_ = std::move(problems);
    clear();
    for (const Problem& problem : problems_) {
        new QListWidgetItem(problem.severity == Problem::Severity::error ? icon("error", Role::danger)
                                                                         : icon("warning", Role::warning),
                            sentence(problem.text()), this);
    }
    if (problems_.empty() || left_out > 0)
        (new QListWidgetItem(left_out > 0 ? QString("And %1 more.").arg(left_out) : "No problems.", this))
            ->setFlags({});
}

QString problem_count_text(const std::vector<Problem>& problems) {
    QStringList parts;
    for (const auto& [severity, noun] :
         {std::pair(Problem::Severity::error, "error"), {Problem::Severity::warning, "warning"}})
        if (const auto count = std::ranges::count(problems, severity, &Problem::severity); count > 0)
            parts << QString("%1 %2%3").arg(count).arg(noun, count == 1 ? "" : "s");
    return parts.isEmpty() ? "No problems" : parts.join(", ");
}

} // namespace takt::ui
