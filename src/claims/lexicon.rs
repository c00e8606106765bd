//! The classes of English words that several steps need. All are in lower case.

use crate::text::WordSet;

pub static BE: WordSet = WordSet::new("am is are was were isn't aren't wasn't weren't");
pub static HAVE: WordSet = WordSet::new("has have had hasn't haven't hadn't");
pub static DO: WordSet = WordSet::new("do does did don't doesn't didn't");
pub static MODALS: WordSet = WordSet::new(
    "can cannot can't could couldn't may might must ought shall should shouldn't will won't would
    wouldn't",
);
/// Past forms that are never participles, or never passive.
pub static PLAIN_PAST: WordSet = WordSet::new(
    "arose arrived ate became began blew broke came chose cost died drank drew drove fell flew gave
    grew knew lasted lived ran rang remained retired rode rose sang sank saw shook spoke stole stood
    swam threw took went withdrew won wore wrote",
);
pub static PAST_OR_PARTICIPLE: WordSet = WordSet::new(
    "beat bought brought built caught cut dealt felt fled fought found got heard held hit kept laid
    led left lost made meant met paid put quit said sat sent set shot shut sold sought spent struck
    taught thought told",
);
pub static PARTICIPLES: WordSet = WordSet::new(
    "been begun born broken chosen done drawn driven fallen flown given gone grown known risen seen
    shown spoken stolen taken thrown withdrawn written",
);
/// Present forms that are hardly ever nouns.
pub static PRESENT: WordSet = WordSet::new(
    "accommodates allows appears attracts becomes belongs brings buys carries comes comprises
    connects consists contains depends describes earns employs exists extends follows generates
    gets gives goes grows holds includes involves joins keeps lies loses makes manages occupies
    opens operates owns produces provides publishes receives remains represents requires rests
    says sells sends separates serves sits spends takes teaches weighs writes",
);
pub static PRESENT_OR_PLURAL: WordSet = WordSet::new(
    "borders causes costs covers crosses exports features flows handles hosts houses imports leads
    links lives means measures offers pays plays ranks reaches runs seats spans stands stars
    supplies uses works",
);
pub static NOT_PAST: WordSet = WordSet::new(
    "bed breed creed deed exceed feed greed hatred hundred indeed naked need proceed red sacred seed
    shed speed succeed united weed wicked",
);
pub static DETERMINERS: WordSet = WordSet::new(
    "a all an another any both each every her his its my our several some the their these this those
    your",
);
pub static PREPOSITIONS: WordSet = WordSet::new(
    "about above across after against along amid among around as at before behind below between
    beyond by despite during for from in inside into like near of off on onto outside over per since
    than through throughout to toward towards under unlike until upon via with within without",
);
pub static CONJUNCTIONS: WordSet = WordSet::new("and but nor or so yet");
pub static SUBORDINATORS: WordSet = WordSet::new(
    "although because how that though what when where whereas which while who whom whose why",
);
pub static CONDITIONS: WordSet =
    WordSet::new("assuming either if provided suppose unless until whenever whether");
pub static ADVERBS: WordSet = WordSet::new(
    "again ago already also always currently earlier even eventually ever finally here however
    instead just last later meanwhile next now often once only previously recently soon still then
    there today tomorrow yesterday",
);
pub static THIRD_PERSON: WordSet =
    WordSet::new("he he's her him his it it's its she she's their them they they're they've");
pub static FIRST_PERSON: WordSet =
    WordSet::new("i i'd i'll i'm i've let's me my our us we we'd we'll we're we've");
pub static SECOND_PERSON: WordSet = WordSet::new("you you'd you'll you're you've your yourself");
/// With those of the languages that an LLM is most often given.
pub static NEGATIONS: WordSet = WordSet::new(
    "barely cannot hardly neither never no nobody none nor not nothing nowhere without
    jamais kein keine keinen nicht nie niet non nunca não pas не нет 不 没 未",
);
pub static HEDGES: WordSet = WordSet::new(
    "alleged allegedly apparently appear appeared appears likely maybe perhaps possible possibly
    presumably probably purportedly reportedly rumored rumoured seem seemed seemingly seems
    supposedly unlikely",
);
/// Whatever follows is someone's words, view or plan, and not the writer's own statement.
pub static REPORTING: WordSet = WordSet::new(
    "according accused accuses acknowledged added adds admits admitted agreed aims alleged alleges
    announced announces argue argued argues asked asserted believe believed believes claim claimed
    claims concluded confirmed considered declared denied denies deny described estimated estimates
    expects explained explains feared fears forecast forecasts hoped hopes hoping indicated indicates insisted insists
    intends noted plan planned plans pledged predicted predicts promised proposed recalled regarded
    replied reported reports revealed said say saying says showed shows stated suggest suggested
    suggests tell tells testified thinks thought told tweeted vowed warned warns wrote",
);
pub static NUMBER_WORDS: WordSet = WordSet::new(
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    hundreds thousand thousands million millions billion billions trillion trillions dozen dozens
    half third thirds quarter twice",
);
pub static CALENDAR: WordSet = WordSet::new(
    "january february march april may june july august september october november december jan feb
    aug sept oct nov dec monday tuesday wednesday thursday friday saturday sunday",
);
pub static PERIODS: WordSet = WordSet::new(
    "ago century day days decade decades month months quarter season today week weekend weeks year
    years yesterday",
);
pub static BOUNDS: WordSet = WordSet::new(
    "about almost approximately around fewer least less more most nearly only over roughly some under",
);
/// Words of taste, which no source can settle.
pub static TASTE: WordSet = WordSet::new(
    "absurd admirable adorable amazing appalling atrocious awesome awful beautiful best boring
    breathtaking brilliant charming coolest crazy cruel delicious delightful deplorable despicable
    disgrace disgraceful disgusting dreadful dumb evil excellent fabulous fantastic finest foolish
    funniest glorious gorgeous greatest hideous hilarious horrible horrid idiot idiotic idiots
    immoral incompetent insane lousy loveliest lovely ludicrous magnificent marvellous marvelous
    masterpiece mediocre nice nicest nonsense outrageous overrated pathetic pointless prettiest
    ridiculous rubbish shame shameful silly splendid stunning stupid superb tastiest tasty terrible
    terrific ugliest ugly unacceptable underrated unfair unforgivable vile wonderful worst",
);
/// Words that colour a sentence, though they may stand in a factual one.
pub static EVALUATIVE: WordSet = WordSet::new(
    "absolutely actually bad badly better bizarre certainly clear clearly course dangerous deserve
    deserves disaster disastrous doubt easy enough essential extraordinary fair fortunately frankly
    genuine good great happy hard honest honestly hope hopefully huge important impossible impressive
    incredible incredibly indeed interesting ironically mere merely mess naturally necessary obvious
    obviously odd perfect plainly pretty proud quite rather real really reckless remarkable sad sadly
    sensible shocking simple simply smart so-called sort strange sure surely surprising too totally
    tragic true truly truth undoubtedly unfortunately utterly very vital wise worse worth wrong",
);
