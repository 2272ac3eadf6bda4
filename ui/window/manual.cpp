#include "ui/window/manual.hpp"

#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QDir>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QVBoxLayout>

namespace takt::ui {
namespace {

class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        setAccessibleName("Manual");
        setOpenExternalLinks(true);
        connect(&Theme::instance(), &Theme::changed, this, &QTextBrowser::reload);
    }

    QVariant loadResource(int type, const QUrl& name) override {
        constexpr double widest_image = 760;
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        QImage image = QImage::fromData(resource.toByteArray());
        if (image.width() > widest_image)
            image = image.scaledToWidth(qRound(widest_image * devicePixelRatio()), Qt::SmoothTransformation);
        image.setDevicePixelRatio(std::max(1.0, image.width() / widest_image));
        return image;
    }

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(name, type);
        dress();
        if (name.hasFragment())
            scrollToAnchor(name.fragment());
    }

private:
    /// Qt's Markdown has cramped lines, heavy tables and no anchors on headings.
    void dress() {
        document()->setDocumentMargin(24);
        QTextCursor batch(document());
        batch.beginEditBlock();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextCursor cursor(block);
            QTextBlockFormat format = block.blockFormat();
            format.setLineHeight(block.text().contains(QChar::ObjectReplacementCharacter) ? 100 : 120,
                                 QTextBlockFormat::ProportionalHeight);
            if (format.hasProperty(QTextFormat::BlockCodeLanguage))
                format.setBackground(color(Role::lane));
            if (format.headingLevel() > 0) {
                format.setTopMargin(18);
                format.setBottomMargin(6);
                QTextCharFormat anchor;
                anchor.setAnchor(true);
                anchor.setAnchorNames(
                    {block.text().toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-')});
                cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
                cursor.mergeCharFormat(anchor);
            }
            cursor.setBlockFormat(format);
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setBorderCollapse(true);
                format.setBorder(1);
                format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
                format.setBorderBrush(color(Role::border));
                format.setCellPadding(5);
                table->setFormat(format);
            }
        }
        batch.endEditBlock();
    }
};

/// In the rest of this page, and then in the pages after it, round to this one again.
bool find_next(QTextBrowser& browser, const QString& words) {
    if (words.isEmpty() || browser.find(words))
        return true;
    const QDir docs(":/docs");
    const QStringList pages = docs.entryList({"*.md"});
    const qsizetype current = pages.indexOf(browser.source().fileName());
    for (qsizetype n = 1; n <= pages.size(); ++n) {
        QFile file(docs.filePath(pages[(current + n) % pages.size()]));
        file.open(QFile::ReadOnly);
        QTextDocument page;
        page.setMarkdown(QString::fromUtf8(file.readAll()));
        if (!page.find(words).isNull()) {
            browser.setSource(QUrl("qrc" + file.fileName()));
            browser.moveCursor(QTextCursor::Start);
            return browser.find(words);
        }
    }
    return false;
}

QTextBrowser* build_manual(QWidget& owner) {
    auto* window = new QWidget(&owner, Qt::Window);
    window->setWindowTitle("Takt manual");
    window->resize(860, 680);
    auto* browser = new ManualBrowser;
    browser->setObjectName("manual");
    auto* back = new QPushButton("Back");
    auto* contents = new QPushButton("Contents");
    back->setEnabled(false);
    QObject::connect(browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(back, &QPushButton::clicked, browser, &QTextBrowser::backward);
    QObject::connect(contents, &QPushButton::clicked, browser, [&owner] { show_manual(owner, "README.md"); });
    auto* search = new QLineEdit;
    search->setObjectName("search manual");
    search->setAccessibleName("Search the manual");
    search->setPlaceholderText("Search all pages (Ctrl+F)");
    search->setFixedWidth(260);
    QObject::connect(search, &QLineEdit::returnPressed, browser,
                     [=] { set_look(*search, find_next(*browser, search->text().trimmed()) ? "" : "invalid"); });
    QObject::connect(new QShortcut(QKeySequence::Find, window), &QShortcut::activated, search,
                     [search] { search->setFocus(Qt::ShortcutFocusReason); });
    QObject::connect(new QShortcut(QKeySequence::Cancel, window), &QShortcut::activated, window, &QWidget::close);

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(12, 8, 12, 0);
    buttons->addWidget(back);
    buttons->addWidget(contents);
    buttons->addStretch();
    buttons->addWidget(search);
    auto* layout = new QVBoxLayout(window);
    layout->setContentsMargins({});
    layout->addLayout(buttons);
    layout->addWidget(browser);
    browser->setFocus();
    return browser;
}

} // namespace

void show_manual(QWidget& owner, const QString& page) {
    auto* browser = owner.findChild<QTextBrowser*>("manual");
    if (!browser)
        browser = build_manual(owner);
    browser->setSource(QUrl("qrc:/docs/" + page));
    browser->window()->show();
    browser->window()->raise();
}

} // namespace takt::ui
