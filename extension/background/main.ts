// The background only passes requests on, so Chromium may stop its service worker at any time.
import { syncSites } from '../shared/automatic-sites';
import { callEngine, isEngineRunning } from '../shared/engine';
import { type Errand, WANTS_SETTINGS } from '../shared/protocol';
import { tellTab } from '../shared/scan-page';
import { WANTS_AUTOMATIC_SCAN } from '../shared/scanning';
import { CHECK_DRAFT, checkDraft } from './check-draft';
import { AUDIT_LINKS, CHECK_PAGE, checkPage, scanIfListed } from './check-page';
import { CHECK_PICTURE, checkPicture } from './check-picture';
import { checkSelection } from './check-selection';
import { runErrand } from './errands';
import { ADD_PAGE, addPage, resumeLibrary } from './library';
import { showOwnPage } from './own-page';
import { openPanel } from './panel';

const CHECK_CLAIM = 'check-claim';

function start(): void {
  chrome.contextMenus.removeAll(() => {
    chrome.contextMenus.create({ id: CHECK_CLAIM, title: 'Check claim', contexts: ['selection'] });
    for (const item of [CHECK_DRAFT, CHECK_PICTURE, CHECK_PAGE, AUDIT_LINKS, ADD_PAGE])
      chrome.contextMenus.create(item);
  });
  void resumeLibrary();
  void syncSites();
}

chrome.runtime.onInstalled.addListener(({ reason }) => {
  if (!FIREFOX) start();
  if (reason === 'install') void chrome.tabs.create({ url: 'setup.html?welcome' });
});

chrome.runtime.onStartup.addListener(() => FIREFOX || start());

// Firefox fires neither when the extension is switched on again, or is let into private windows.
if (FIREFOX) start();

chrome.permissions.onRemoved.addListener(() => void syncSites());

chrome.contextMenus.onClicked.addListener((click, tab) => {
  if (click.menuItemId === ADD_PAGE.id && click.pageUrl) void addPage(click.pageUrl, tab);
  if (click.menuItemId === CHECK_CLAIM) checkSelection(tab, click);
  if (click.menuItemId === CHECK_DRAFT.id) void checkDraft(tab, click);
  if (click.menuItemId === CHECK_PICTURE.id) checkPicture(tab, click);
  if (click.menuItemId === CHECK_PAGE.id) checkPage(tab, 'claims');
  if (click.menuItemId === AUDIT_LINKS.id) checkPage(tab, 'links');
});

chrome.commands.onCommand.addListener((command, tab) => {
  if (command === CHECK_CLAIM) checkSelection(tab);
  if (command === CHECK_PAGE.id) checkPage(tab, 'claims');
  if (command === 'clear-page' && tab?.id) void tellTab(tab.id, { order: 'clear' });
});

chrome.action.onClicked.addListener(({ windowId }) => void openPanel(windowId));

chrome.windows.onRemoved.addListener((windowId) => {
  void isEngineRunning().then(async (isRunning) => {
    if (isRunning) await callEngine('clear_window', windowId);
  });
});

chrome.runtime.onMessage.addListener((message: unknown, sender, reply) => {
  if (message === WANTS_AUTOMATIC_SCAN) void scanIfListed(sender);
  if (message === WANTS_SETTINGS) void showOwnPage('setup.html');
  if (sender.url !== chrome.runtime.getURL('offscreen.html')) return false;
  runErrand(message as Errand).then(reply, () => reply(undefined));
  return true;
});
