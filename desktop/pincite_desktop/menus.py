"""Every command, with its shortcut."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pincite_desktop.conversation.commands import COMMANDS

if TYPE_CHECKING:
    from pincite_desktop.window import Window

Command = tuple[str, str, Callable[[], object]]


def add_menus(window: Window) -> None:
    documents, conversation, evidence = window.documents, window.conversation, window.evidence
    work = window.work
    menus: dict[str, list[Command | None]] = {
        "&File": [
            ("&Add Documents…", "Ctrl+O", documents.choose_files),
            ("Add a &Folder…", "Ctrl+Shift+O", documents.choose_folder),
            ("Add the Sa&mple", "", window.add_sample),
            ("&Remove or Cancel the Selected Document", "Del", work.remove),
            ("Tr&y the Selected Document Again", "", documents.retry_current),
            ("Remo&ved Documents…", "", documents.removed.open),
            None,
            ("New &Collection…", "", documents.organising.new_collection),
            ("&Watch a Folder…", "", documents.organising.watch_folder),
            ("Open the &Inbox Folder", "", documents.organising.open_inbox),
            ("Open the &Templates Folder", "", documents.organising.open_templates),
            None,
            ("&Export the Conversation, Grid or List…", "Ctrl+E", work.export),
            ("Export Feed&back…", "", window.export_feedback),
            None,
            ("Back &Up the Library…", "", window.backups.back_up),
            ("Restore a Bac&kup…", "", window.backups.restore),
            ("Import a C&hat Model (GGUF)…", "", window.import_chat_model),
            ("Import Search M&odels…", "", window.import_search_models),
            None,
            ("&Settings…", "Ctrl+,", window.open_settings),
            ("&Quit", "Ctrl+Q", window.close),
        ],
        "&Conversation": [
            ("&New Conversation", "Ctrl+N", lambda: conversation.open(None)),
            ("&History…", "Ctrl+Shift+H", conversation.open_history),
            ("Go to the &Question Box", "Ctrl+L", conversation.come_forward),
            ("&Ask\tEnter", "", conversation.ask_typed),
            ("&Stop", "Esc", work.stop),
            ("&Keep the Answer or Selection", "Ctrl+S", window.keep),
        ],
        "&Tools": [
            ("&Key Sections", "Ctrl+K", window.show_sections),
            ("Compare Ve&rsions…", "", lambda: documents.versions.compare(documents.current_document())),
            ("&Versions…", "", lambda: documents.versions.arrange(documents.current_document())),
            *((one.menu_text, "", partial(conversation.start_command, one.name)) for one in COMMANDS.values()),
        ],
        "&View": [
            ("&Library", "Ctrl+D", partial(work.go_to, documents.view)),
            ("Search for a &Phrase", "Ctrl+Shift+F", window.viewer.search),
            ("&Grid", "Ctrl+G", work.go_to_grid),
            ("&Kept", "Ctrl+Shift+K", partial(work.go_to, work.kept.items)),
            ("&Evidence", "Ctrl+1", lambda: window.tabs.setCurrentWidget(evidence)),
            ("&Statistics", "Ctrl+2", lambda: window.tabs.setCurrentWidget(window.statistics)),
        ],
        "&Read": [
            ("&Open the Selected Document\tEnter", "", documents.open_current),
            ("O&utline", "F9", evidence.toggle_outline),
            ("Go to Pa&ge…", "Ctrl+J", window.viewer.go_to_page),
            ("Go to the Page&s", "F6", window.viewer.focus_pages),
            ("&Back", "Alt+Left", lambda: evidence.retrace(-1)),
            ("Forwar&d", "Alt+Right", lambda: evidence.retrace(1)),
            ("Use the W&hole Window", "F11", window.viewer.toggle_whole_window),
            None,
            ("&Next Citation", "F3", lambda: evidence.step(1)),
            ("&Previous Citation", "Shift+F3", lambda: evidence.step(-1)),
            ("&Find in Document…", "Ctrl+F", window.find_in_document),
            None,
            ("Zoom &In", "Ctrl+=", lambda: evidence.view.zoom_by(1)),
            ("&Zoom Out", "Ctrl+-", lambda: evidence.view.zoom_by(-1)),
            ("Fit &Width", "Ctrl+0", evidence.view.fit_width),
            None,
            ("&Copy with Its Citation", "Ctrl+Shift+C", evidence.passage_actions.copy),
            ("&Ask about the Selection", "Ctrl+Shift+L", evidence.passage_actions.ask),
            ("&This Is the Answer", "Ctrl+Shift+A", evidence.passage_actions.choose),
            ("Co&rrections…", "", window.viewer.corrections.open),
        ],
        "&Help": [("&About Pincite", "", window.open_about)],
    }
    for title, commands in menus.items():
        menu = window.menuBar().addMenu(title)
        for command in commands:
            if command is None:
                menu.addSeparator()
            else:
                text, shortcut, run = command
                action = menu.addAction(text)
                action.setShortcut(shortcut)
                if title != "&Read":  # it may need the other panes
                    action.triggered.connect(window.viewer.leave_whole_window)
                action.triggered.connect(lambda _=False, run=run: run())
