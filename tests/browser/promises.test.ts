// Nothing lost, leaked or misread on screen. One browser, with a scripted LLM in place of the judge.
import './promises/reading';
import './promises/desk';
import './promises/embedding';
