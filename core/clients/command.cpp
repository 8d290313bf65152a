#include "core/clients/command.h"

#include "core/format_message.h"

#include <QDir>
#include <QRegularExpression>

namespace sightglass {
namespace {

const QRegularExpression &variableAssignment()
{
    static const QRegularExpression pattern(QStringLiteral(R"(\A([A-Za-z_][A-Za-z0-9_]*)=)"));
    return pattern;
}

/// Takes the word at the start of `rest` away.
Result<QString> takeWord(QStringView &rest)
{
    QString word;
    if (rest.startsWith(u'~') && (rest.size() == 1 || rest[1] == u'/' || rest[1].isSpace())) {
        word = QDir::homePath();
        rest = rest.sliced(1);
    }
    QChar quote;
    for (; !rest.isEmpty() && !(quote.isNull() && rest.front().isSpace()); rest = rest.sliced(1)) {
        const QChar next = rest.front();
        const bool isBare = quote.isNull();
        const bool isLiteral = quote == u'\'';
        if (next.isNull())
            return Error{formatMessage(QObject::tr("A command cannot have a null character."))};
        if (isBare ? next == u'\'' || next == u'"' : next == quote) {
            quote = isBare ? next : QChar();
        } else if (!isLiteral && next == u'\\' && rest.size() > 1
                   && (isBare || QStringView(u"\"\\$`").contains(rest[1]))) {
            rest = rest.sliced(1);
            word += rest.front();
        } else if (!isLiteral && QStringView(isBare ? u"$`|&;<>()" : u"$`").contains(next)) {
            return Error{formatMessage(QObject::tr("No shell reads the command, so %1 has no meaning in it. "
                                                   "Put it in single quotes, or write sh -c '…'."),
                                       QString(next))};
        } else {
            word += next;
        }
    }
    if (!quote.isNull())
        return Error{
            formatMessage(QObject::tr("The command has a %1 that is never closed."), QString(quote))};
    return word;
}

} // namespace

// No error repeats the line, which may well hold a secret.
Result<Command> parseCommand(const QString &line)
{
    // A command that is pasted from a manual may be folded.
    const QString unfolded = QString(line).replace(QStringLiteral(" \\\n"), QStringLiteral(" "));
    Command command;
    for (QStringView rest = unfolded; !rest.trimmed().isEmpty();) {
        while (rest.front().isSpace())
            rest = rest.sliced(1);
        const bool isVariable = command.words.isEmpty() && rest.toString().contains(variableAssignment());
        const Result<QString> word = takeWord(rest);
        if (!word)
            return word.error();
        if (isVariable)
            command.environment.append({word->section(u'=', 0, 0), word->section(u'=', 1)});
        else
            command.words.append(*word);
    }
    if (command.words.value(0).isEmpty())
        return Error{formatMessage(QObject::tr("The command must name a program."))};
    return command;
}

QString commandLineOf(const QStringList &words)
{
    static const QRegularExpression plain(QStringLiteral(R"(\A[\w@%+=:,./*-]+\z)"),
                                          QRegularExpression::UseUnicodePropertiesOption);
    QStringList written;
    for (QString word : words) {
        const bool isBare = word.contains(plain) && !(written.isEmpty() && word.contains(u'='));
        written << (isBare ? word : u'\'' + word.replace(u'\'', QStringLiteral(R"('\'')")) + u'\'');
    }
    return written.join(u' ');
}

Result<Variable> parseVariable(const QString &line)
{
    static const QRegularExpression exported(QStringLiteral(R"(\Aexport\s+)"));
    static const QRegularExpression inQuotationMarks(QStringLiteral(R"(\A(["'])(.*)\1\z)"));
    // As a line of a .env file, or of a shell's profile.
    const QString text = line.trimmed().remove(exported);
    const QRegularExpressionMatch match = variableAssignment().match(text);
    if (!match.hasMatch() || text.contains(QChar()))
        return Error{formatMessage(QObject::tr("Write a variable as NAME=value, with a name of letters, "
                                               "digits and underscores."))};
    return Variable{match.captured(1),
                    text.sliced(match.capturedEnd()).replace(inQuotationMarks, QStringLiteral("\\2"))};
}

} // namespace sightglass
