// Installing the models is slow, so one profile goes through all of these, in this order.
import './journey/first-run';
import './journey/no-key';
import './journey/card';
import './journey/scan';
import './journey/accessibility';
import './journey/library';
import './journey/sources';
import './journey/record';
import './journey/domains';
import './journey/deliberation';
import './journey/names';
import './journey/stored-settings';
import './journey/spending';
import './journey/llm';
