#include "ui/window/breadcrumb.hpp"

#include "ui/style/text.hpp"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace takt::ui {
namespace {

/// How many copies the instance at a step of the path has; 0 for one without `copies`. While the model has errors,
/// only the chosen one is sure to exist.
int copies_at(const Document& document, std::size_t step) {
    const CopyPath outer(document.within().begin(), document.within().begin() + static_cast<std::ptrdiff_t>(step));
    const Descent& descent = document.within()[step];
    if (!level_at(document.whole(), outer)->block(descent.instance)->fields.contains("copies"))
        return 0;
    if (const SharedPlan& plan = document.compiled().plan) {
        const auto& instances = outline(*plan).nesting.instances;
        if (const auto found = instances.find(prefix_of(outer) + descent.instance); found != instances.end())
            return found->second.copies;
    }
    return std::max(descent.copy, 1);
}

} // namespace

Breadcrumb::Breadcrumb(Document& document) : document_(document) {
    setObjectName("breadcrumb");
    setAccessibleName("The open component");
    set_look(*this, "trail");
    (new QHBoxLayout(this))->setContentsMargins(10, 4, 14, 4);
    layout()->setSpacing(6);
    connect(&document, &Document::changed, this, &Breadcrumb::follow);
    connect(&document, &Document::checked, this, &Breadcrumb::follow);
    hide();
}

void Breadcrumb::follow() {
    const CopyPath& path = document_.within();
    setVisible(!path.empty());
    QString subject = path.empty() ? QString() : qt(document_.model().name);
    for (std::size_t step = 0; step < path.size(); ++step)
        subject += QString("/%1 %2").arg(qt(path[step].instance)).arg(copies_at(document_, step));
    if (std::exchange(subject_, subject) != subject) {
        while (const std::unique_ptr<QLayoutItem> item{layout()->takeAt(0)}) {
            item->widget()->hide();
            item->widget()->setObjectName({});
            item->widget()->deleteLater();
        }
        add_way_to({}, "Whole model");
        for (std::size_t step = 0; step < path.size(); ++step) {
            layout()->addWidget(plain_label("›", "muted"));
            add_way_to({path.begin(), path.begin() + static_cast<std::ptrdiff_t>(step) + 1}, qt(path[step].instance));
            add_copy_choice(step, copies_at(document_, step));
        }
        QLabel* hint = plain_label("A change here goes to every copy", "small");
        hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        static_cast<QHBoxLayout*>(layout())->addWidget(hint, 1);
    }
    for (std::size_t step = 0; step < path.size(); ++step)
        if (auto* choice = findChild<QComboBox*>(QString("copy %1").arg(step)))
            choice->setCurrentIndex(path[step].copy);
}

void Breadcrumb::add_way_to(const CopyPath& path, const QString& name) {
    const QString text = fontMetrics().elidedText(name.simplified(), Qt::ElideRight, 160);
    if (!path.empty() && path.size() == document_.within().size())
        return layout()->addWidget(plain_label(text, "strong"));
    auto* button = new QPushButton(QString(text).replace('&', "&&"));
    set_look(*button, "link");
    button->setCursor(Qt::PointingHandCursor);
    button->setToolTip("Escape goes out by one step");
    connect(button, &QPushButton::clicked, this, [this, depth = path.size()] { document_.go_out_to(depth); });
    layout()->addWidget(button);
}

void Breadcrumb::add_copy_choice(std::size_t step, int copies) {
    if (copies == 0)
        return;
    auto* choice = new QComboBox;
    choice->setObjectName(QString("copy %1").arg(step));
    choice->setAccessibleName("The copy that is shown");
    choice->setItemDelegate(new QStyledItemDelegate(choice));
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(13);
    QStringList names{QString("All %1 together").arg(copies)};
    for (int copy = 1; copy <= copies; ++copy)
        names << QString("Copy %1 of %2").arg(copy).arg(copies);
    choice->addItems(names);
    connect(choice, &QComboBox::activated, this, [this, step](int copy) {
        CopyPath path = document_.within();
        path[step].copy = copy;
        document_.go_to(path);
    });
    layout()->addWidget(choice);
}

} // namespace takt::ui
