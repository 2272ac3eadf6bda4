#include "engine/edit/names.hpp"
#include "engine/edit/structure.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/window/model_files.hpp"

#include <QLabel>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QXmlStreamReader>

#include <csignal>
#include <sys/fsuid.h>
#include <sys/resource.h>
#include <unistd.h>

namespace takt::test {

class FilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString path_ = folder_.filePath("shop.takt");

    Model on_disk() const { return load_model(path_.toStdString()); }

    void change_from_outside(const char* name) const {
        Model model = on_disk();
        model.name = name;
        save_model(model, path_.toStdString());
    }

    static void answer_next_question(QMessageBox::StandardButton button) {
        QTimer::singleShot(
            0, [button] { qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(button)->click(); });
    }

    static QString take_error(const Driver& user) {
        const std::unique_ptr<QMessageBox> box(user.window->findChild<QMessageBox*>());
        return box ? box->text() : QString();
    }

    /// Returns the limit as it was.
    static rlimit limit_file_size(rlim_t bytes) {
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit tight{bytes, before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
        return before;
    }

    static int run_takt(const QStringList& arguments) { return QProcess::execute(TAKT_PROGRAM, arguments); }

private Q_SLOTS:
    void init() { save_model(barbershop(), path_.toStdString()); }

    void saving_takes_what_is_still_being_typed() {
        const Driver user;
        QVERIFY(user.window->open(path_));
        user.click(user.middle("Barber"));
        user.part("servers")->setFocus();
        Driver::type("3");
        Driver::press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(on_disk().blocks[2].fields["servers"].text, "3");
        QVERIFY(!user.window->isWindowModified());
        QCOMPARE(ModelFiles::recent().first(), path_);
    }

    void unsaved_work_is_asked_about() {
        const Driver user;
        user.window->open(path_);
        add_block(user.document, BlockKind::delay, {});
        answer_next_question(QMessageBox::Cancel);
        QVERIFY(!user.window->close());
        answer_next_question(QMessageBox::Save);
        user.trigger("new");
        QCOMPARE(on_disk().blocks.size(), 5);
        QVERIFY(user.model.blocks.empty());
    }

    void a_bad_file_leaves_the_open_model() {
        const Driver user;
        write_file(path_.toStdString(), "{\"takt\": 1,\n\"blokcs\": []}");
        QVERIFY(!user.window->open(path_));
        QVERIFY(take_error(user).contains("line 2"));
        QVERIFY(user.model == barbershop());
    }

    void a_failed_save_keeps_the_work() {
        const Driver user;
        add_block(user.document, BlockKind::delay, {});
        QVERIFY(!user.window->files().save_as(folder_.filePath("gone/shop.takt")));
        QVERIFY(take_error(user).contains("gone/shop.takt"));
        QVERIFY(user.document.is_modified());
        QVERIFY(user.document.path().isEmpty());
    }

    void a_full_disk_leaves_the_old_file_and_the_work() {
        const Driver user;
        user.window->open(path_);
        add_block(user.document, BlockKind::delay, {});
        const rlimit before = limit_file_size(100);
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        const bool saved = user.window->files().save();
        setrlimit(RLIMIT_FSIZE, &before);
        std::signal(SIGXFSZ, handler);
        QVERIFY(!saved);
        QVERIFY(take_error(user).contains("shop.takt"));
        QCOMPARE(model_text(on_disk()), model_text(barbershop()));
        QVERIFY(user.document.is_modified());
        QVERIFY(user.window->files().save());
        QCOMPARE(on_disk().blocks.size(), 5);
    }

    void a_read_only_folder_leaves_the_old_file_and_the_work() {
        constexpr uid_t nobody = 65534;
        const Driver user;
        user.window->open(path_);
        add_block(user.document, BlockKind::delay, {});
        namespace fs = std::filesystem;
        fs::permissions(folder_.path().toStdString(), fs::perms{0555});
        // Root may write anywhere. For any other user this does nothing.
        setfsuid(nobody);
        const bool saved = user.window->files().save();
        setfsuid(geteuid());
        fs::permissions(folder_.path().toStdString(), fs::perms::owner_all);
        QVERIFY(!saved);
        QVERIFY(take_error(user).contains("Permission denied"));
        QCOMPARE(model_text(on_disk()), model_text(barbershop()));
        QVERIFY(user.document.is_modified());
    }

    void a_change_from_outside_is_loaded_and_can_be_undone() {
        const Driver user;
        user.window->open(path_);
        for (const char* name : {"First", "Second"}) {
            change_from_outside(name);
            QTRY_COMPARE(user.model.name, name);
            QVERIFY(!user.document.is_modified());
        }
        user.trigger("undo");
        QCOMPARE(user.model.name, "First");
    }

    void a_change_from_outside_never_replaces_unsaved_work_or_is_replaced_unasked() {
        const Driver user;
        user.window->open(path_);
        add_block(user.document, BlockKind::delay, {});
        change_from_outside("Theirs");
        QTRY_VERIFY(user.window->findChild<QPushButton*>("Keep mine"));
        QCOMPARE(user.model.blocks.size(), 5);
        answer_next_question(QMessageBox::Cancel);
        QVERIFY(!user.window->files().save());
        QCOMPARE(on_disk().name, "Theirs");
    }

    /// Starts itself in another process, where the system kills it in the middle of a save.
    void work_is_recovered_after_a_kill_while_saving() {
        if (qEnvironmentVariableIsSet("TAKT_VICTIM_FILE")) {
            qputenv("XDG_DATA_HOME", qgetenv("TAKT_VICTIM_DATA"));
            const Driver user;
            user.window->open(qEnvironmentVariable("TAKT_VICTIM_FILE"));
            add_block(user.document, BlockKind::batch, {});
            const QDir copies(qEnvironmentVariable("XDG_DATA_HOME") + "/takt/recovery");
            QTRY_VERIFY(!QDir(copies.path()).entryList({"*.unsaved"}).isEmpty());
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            limit_file_size(100);
            user.window->files().save();
            QFAIL("the save was not cut short");
        }
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TAKT_VICTIM_DATA", environment.value("XDG_DATA_HOME"));
        environment.insert("TAKT_VICTIM_FILE", path_);
        QProcess victim;
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(), {"FilesTest", QTest::currentTestFunction()});
        victim.waitForFinished(-1);
        QCOMPARE(victim.exitStatus(), QProcess::CrashExit);
        QCOMPARE(model_text(on_disk()), model_text(barbershop()));
        {
            const Driver user(blank_model());
            user.window->files().offer_recovery();
            user.window->findChild<QPushButton*>("Recover")->click();
            QVERIFY(user.model.block("Batch"));
            QCOMPARE(user.document.path(), path_);
            QVERIFY(user.document.is_modified());
            QVERIFY2(!Abandoned::find(), "a living window's work is not abandoned");
        }
        QVERIFY(!Abandoned::find());
    }

    void recovered_work_does_not_replace_a_file_that_has_changed_since_data() {
        QTest::addColumn<bool>("changed");
        QTest::newRow("changed") << true;
        QTest::newRow("unchanged") << false;
    }

    void recovered_work_does_not_replace_a_file_that_has_changed_since() {
        QFETCH(bool, changed);
        const QDir copies(qEnvironmentVariable("XDG_DATA_HOME") + "/takt/recovery");
        {
            const Driver user;
            user.window->open(path_);
            add_block(user.document, BlockKind::batch, {});
            QTRY_VERIFY(!QDir(copies.path()).entryList({"*.unsaved"}).isEmpty());
            QFile::copy(copies.entryInfoList({"*.unsaved"}).front().filePath(), copies.filePath("left.unsaved"));
        }
        // As a crash on another machine with the same home folder leaves it.
        write_file(copies.filePath("left.unsaved.lock").toStdString(),
                   "1\ntakt\nanother-host\nanother-machine\nits-boot\n");
        if (changed)
            change_from_outside("Theirs");

        const Driver user(blank_model());
        user.window->files().offer_recovery();
        QVERIFY(user.window->findChild<QPushButton*>("Recover"));
        user.window->findChild<QPushButton*>("Recover")->click();
        QVERIFY(user.model.block("Batch"));
        QCOMPARE(user.window->findChild<QPushButton*>("Keep mine") != nullptr, changed);
        if (changed)
            answer_next_question(QMessageBox::Cancel);
        QCOMPARE(user.window->files().save(), !changed);
        QCOMPARE(on_disk().name == "Theirs", changed);
    }

    void a_file_that_comes_back_is_watched_again() {
        const Driver user;
        user.window->open(path_);
        Model model = on_disk();
        for (const char* name : {"", "Back", "Back again"}) {
            QFile::remove(path_);
            QTRY_VERIFY(user.document.is_modified());
            model.name = name;
            save_model(model, path_.toStdString());
            QTRY_VERIFY(!user.document.is_modified());
            QCOMPARE(user.model.name, name);
            QVERIFY(user.window->findChild<QWidget*>("notice")->isHidden());
        }
    }

    void pasted_blocks_keep_reading_their_own_files() {
        Model source = barbershop();
        source.folder = folder_.filePath("a").toStdString();
        source.blocks[0].fields = {{"file", "in.csv"}};
        source.blocks[2].fields.set("time", R"(sample("data.csv", "x"))");
        const Driver from(source);
        from.document.select(everything_in(source));
        copy_selection(from.document);
        for (const auto& [folder, way] : {std::pair{folder_.filePath("a"), QString()},
                                          {folder_.filePath("b"), "../a/"},
                                          {"", folder_.filePath("a/")}}) {
            const Driver to(Model{.folder = folder.toStdString()});
            paste(to.document, {});
            QCOMPARE(to.text("Clients", "file"), way + "in.csv");
            QCOMPARE(to.text("Barber", "time"), "sample(\"" + way + "data.csv\", \"x\")");
        }
    }

    void a_decimal_point_survives_a_german_locale() {
        const QLocale before;
        QLocale::setDefault(QLocale::German);
        const Driver user;
        user.click(user.middle("Barber"));
        user.fill("time", "1.5");
        user.push("parameter:time");
        QLocale::setDefault(before);
        QCOMPARE(user.model.parameters["barber_time"].text, "1.5");
    }

    void hostile_names_stay_text() {
        const QStringList names{"=1+1", "<b>x</b>", R"(a" -> "b)", "'; exit; '&"};
        Model model = barbershop();
        for (int n = 0; n < 4; ++n)
            rename(model, std::string(model.blocks[n].name), names[n].toStdString());
        model.layout.clear();
        const Driver user(model);
        QVERIFY(user.card(names[2]).rect.left() < user.card(names[3]).rect.left());
        user.document.select({.links = {1}});
        for (const QLabel* label : user.window->findChildren<QLabel*>())
            QVERIFY(!label->text().contains("<b>") || label->textFormat() == Qt::PlainText);
        QTextDocument tooltip;
        tooltip.setHtml(plain_tooltip(names[1]));
        QCOMPARE(tooltip.toPlainText(), names[1]);

        save_model(model, path_.toStdString());
        QCOMPARE(run_takt({path_, "--export-image", folder_.filePath("shop.svg")}), 0);
        QXmlStreamReader svg(QByteArray::fromStdString(read_file(folder_.filePath("shop.svg").toStdString(), 1 << 20)));
        QStringList texts;
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::Characters)
                texts << svg.text().toString();
        QVERIFY(!svg.hasError());
        for (const QString& name : names)
            QVERIFY2(texts.contains(name), qPrintable(name));
    }

    void the_diagram_is_exported_from_the_command_line() {
        QCOMPARE(run_takt({path_, "--export-image", folder_.filePath("shop.png")}), 0);
        const QImage image(folder_.filePath("shop.png"));
        // Twice the size, with a margin of 30: this is the foot of the first card.
        QCOMPARE(image.pixelColor(2 * (30 + 90), 2 * (30 + 90)), QColor(Qt::white));
        QCOMPARE(image.height(), 2 * (300 + 60));
        QCOMPARE(run_takt({path_, "--export-image", folder_.filePath("shop.bmp")}), 2);
        QCOMPARE(run_takt({path_, "--export-image", folder_.filePath("gone/shop.png")}), 1);
    }

    void help_opens_the_manual() {
        const Driver user;
        user.trigger("tutorial");
        const auto* manual = user.window->findChild<QTextBrowser*>("manual");
        QVERIFY(manual->toPlainText().contains("Generator"));
        auto* search = user.window->findChild<QLineEdit*>("search manual");
        QTest::keyClicks(search, "kolmogorov");
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(manual->source().fileName(), "data.md");
        QCOMPARE(manual->textCursor().selectedText(), "Kolmogorov");
    }
};

TAKT_TEST(FilesTest)

} // namespace takt::test

#include "files_test.moc"
