// The service worker only passes requests on, so it can be stopped at any time.
import { checkSelection } from './check-selection';
import { ADD_PAGE, addPage, resumeLibrary } from './library';
import { openPanel } from './panel';
import { answerRedirectQuestions } from './redirects';

const CHECK_CLAIM = 'check-claim';

chrome.runtime.onInstalled.addListener(({ reason }) => {
  chrome.contextMenus.removeAll(() => {
    chrome.contextMenus.create({ id: CHECK_CLAIM, title: 'Check claim', contexts: ['selection'] });
    chrome.contextMenus.create(ADD_PAGE);
  });
  void resumeLibrary();
  if (reason === 'install') void chrome.tabs.create({ url: 'setup.html?welcome' });
});

chrome.runtime.onStartup.addListener(() => void resumeLibrary());

chrome.contextMenus.onClicked.addListener((click, tab) => {
  if (click.menuItemId === ADD_PAGE.id && click.pageUrl) void addPage(click.pageUrl, tab);
  if (click.menuItemId === CHECK_CLAIM) checkSelection(tab, click);
});

chrome.commands.onCommand.addListener((command, tab) => {
  if (command === CHECK_CLAIM) checkSelection(tab);
});

chrome.action.onClicked.addListener(({ windowId }) => void openPanel(windowId));

answerRedirectQuestions();
