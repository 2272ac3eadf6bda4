#include "ui/panels/problem_list.hpp"

#include "engine/study/wording.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {

ProblemList::ProblemList(Document& document) : document_(document) {
    setObjectName("problems");
    setAccessibleName("Problems");
    setWordWrap(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportMargins(10, 6, 10, 0);
    connect(this, &QListWidget::itemClicked, this, &ProblemList::pick);
    connect(this, &QListWidget::itemActivated, this, &ProblemList::pick);
    connect(&document, &Document::checked, this, &ProblemList::fill);
    connect(&document, &Document::changed, this, [this](Document::Change change) {
        if (change != Document::Change::layout && !fault_.isEmpty())
            set_fault({}, {});
    });
    fill();
}

void ProblemList::set_fault(const QString& message, const std::vector<std::string>& blocks) {
    fault_ = message;
    faulty_blocks_ = blocks;
    fill();
}

void ProblemList::fill() {
    constexpr int most_rows = 200;
    listed_ = document_.whole().blocks.empty() ? std::vector<Problem>() : document_.compiled().problems;
    errors_ = static_cast<int>(std::ranges::count(listed_, Problem::Severity::error, &Problem::severity));
    warnings_ = static_cast<int>(listed_.size()) - errors_;
    std::ranges::stable_sort(listed_, std::greater(), &Problem::severity);
    const int left_out = std::max(0, errors_ + warnings_ - most_rows);
    listed_.resize(listed_.size() - left_out);
    clear();
    if (!fault_.isEmpty())
        new QListWidgetItem(icon("error", Role::danger), "The run stops: " + fault_.left(2000), this);
    for (const Problem& problem : listed_) {
        new QListWidgetItem(problem.severity == Problem::Severity::error ? icon("error", Role::danger)
                                                                         : icon("warning", Role::warning),
                            sentence(problem.text()), this);
    }
    if (count() == 0 || left_out > 0)
        (new QListWidgetItem(left_out > 0 ? QString("And %1 more.").arg(left_out) : "No problems.", this))
            ->setFlags({});
    Q_EMIT filled();
}

void ProblemList::pick(const QListWidgetItem* item) {
    // The copies outlive a refilling that the signal may cause.
    if (const int number = row(item) - static_cast<int>(!fault_.isEmpty()); number < 0)
        Q_EMIT blocks_picked(std::vector(faulty_blocks_));
    else if (number < std::ssize(listed_))
        Q_EMIT place_picked(Place(listed_[number].place));
}

QString ProblemList::summary() const {
    QStringList parts;
    if (!fault_.isEmpty())
        parts << "The run stops";
    for (const auto& [count, noun] : {std::pair(errors_, "error"), {warnings_, "warning"}})
        if (count > 0)
            parts << qt(counted(count, noun));
    return parts.isEmpty() ? "No problems" : parts.join(", ");
}

} // namespace takt::ui
