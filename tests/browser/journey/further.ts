// The journey after the first checks.
import './card';
import './scan';
import './accessibility';
import './library';
import './sources';
import './record';
import './domains';
import './deliberation';
import './names';
import './stored-settings';
import './spending';
import './llm';
