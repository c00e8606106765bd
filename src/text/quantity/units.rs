#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    /// A bare number.
    Count,
    Percent,
    PercentagePoints,
    /// Currencies do not convert, since no rate holds for long.
    Money(&'static str),
    Length,
    Area,
    Volume,
    Mass,
    Speed,
    Temperature,
    Duration,
    Power,
    Energy,
    Data,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub dimension: Dimension,
    /// How many of the dimension's base unit it is.
    pub(super) size: f64,
    /// Where its zero lies, in the base unit. Only temperatures have one.
    pub(super) zero: f64,
}

impl Unit {
    pub(super) const fn plain(dimension: Dimension) -> Self {
        Self { dimension, size: 1.0, zero: 0.0 }
    }
}

use Dimension::{
    Area, Data, Duration, Energy, Length, Mass, Money, Percent, PercentagePoints, Power, Speed,
    Temperature, Volume,
};

const DAY: f64 = 86_400.0;
const YEAR: f64 = 365.25 * DAY;
const FAHRENHEIT: f64 = 5.0 / 9.0;

/// Spellings are in lower case, with one space between tokens. A plural "s" is implied.
#[rustfmt::skip]
const UNITS: &[(Dimension, f64, &[&str])] = &[
    (Percent, 1.0, &["%", "percent", "per cent", "pct"]),
    (PercentagePoints, 1.0, &["percentage point", "percentage - point", "% point", "pp"]),
    (PercentagePoints, 0.01, &["basis point", "bps"]),
    (Money("USD"), 1.0, &["dollar", "us dollar", "usd"]),
    (Money("USD"), 0.01, &["cent"]),
    (Money("EUR"), 1.0, &["euro", "eur", "€"]),
    (Money("GBP"), 1.0, &["gbp", "pounds sterling", "quid"]),
    (Money("GBP"), 0.01, &["pence", "p"]),
    (Money("EUR"), 1e6, &["meur"]),
    (Money("USD"), 1e6, &["musd"]),
    (Money("JPY"), 1.0, &["yen", "jpy"]),
    (Money("CNY"), 1.0, &["yuan", "renminbi"]),
    (Money("INR"), 1.0, &["rupee"]),
    (Money("CHF"), 1.0, &["franc", "swiss franc"]),
    (Money("CAD"), 1.0, &["canadian dollar"]),
    (Money("AUD"), 1.0, &["australian dollar"]),
    (Money("RUB"), 1.0, &["rouble", "ruble"]),
    (Length, 1e-9, &["nm", "nanometre", "nanometer"]),
    (Length, 1e-3, &["mm", "millimetre", "millimeter"]),
    (Length, 1e-2, &["cm", "centimetre", "centimeter"]),
    (Length, 1.0, &["m", "metre", "meter"]),
    (Length, 1e3, &["km", "kilometre", "kilometer"]),
    (Length, 0.0254, &["inch", "inche"]),
    (Length, 0.3048, &["ft", "foot", "feet"]),
    (Length, 0.9144, &["yard", "yd"]),
    (Length, 1609.344, &["mile", "mi"]),
    (Length, 1852.0, &["nautical mile"]),
    (Area, 1.0, &["m ²", "m2", "sq m", "square metre", "square meter"]),
    (Area, 1e6, &["km ²", "km2", "sq km", "square km", "square kilometre", "square kilometer"]),
    (Area, 1e4, &["hectare", "ha"]),
    (Area, 4046.856, &["acre"]),
    (Area, 0.092_903, &["sq ft", "square foot", "square feet"]),
    (Area, 2_589_988.0, &["sq mi", "square mile"]),
    (Volume, 1e-3, &["ml", "millilitre", "milliliter"]),
    (Volume, 1.0, &["litre", "liter"]),
    (Volume, 1e3, &["m ³", "cubic metre", "cubic meter"]),
    (Volume, 3.785_41, &["gallon"]),
    (Mass, 1e-9, &["µg", "μg", "mcg", "microgram"]),
    (Mass, 1e-6, &["mg", "milligram"]),
    (Mass, 1e-3, &["g", "gram"]),
    (Mass, 1.0, &["kg", "kilo", "kilogram"]),
    (Mass, 1e3, &["tonne", "ton", "metric ton"]),
    (Mass, 0.028_349_5, &["oz", "ounce"]),
    (Mass, 0.453_592, &["lb", "pound"]),
    (Speed, 1.0, &["km / h", "kph", "kmh", "km per hour", "kilometres per hour", "kilometers per hour", "kilometres an hour"]),
    (Speed, 1.609_344, &["mph", "miles per hour", "miles an hour"]),
    (Speed, 1.852, &["knot"]),
    (Speed, 3.6, &["m / s", "metres per second", "meters per second"]),
    (Temperature, 1.0, &["° c", "℃", "c", "celsius", "degrees celsius", "degree celsius", "degrees c", "degrees centigrade"]),
    (Temperature, FAHRENHEIT, &["° f", "℉", "f", "fahrenheit", "degrees fahrenheit", "degree fahrenheit", "degrees f"]),
    (Duration, 1.0, &["second", "sec"]),
    (Duration, 60.0, &["minute", "min"]),
    (Duration, 3600.0, &["hour", "hr"]),
    (Duration, DAY, &["day"]),
    (Duration, 7.0 * DAY, &["week"]),
    (Duration, YEAR / 12.0, &["month"]),
    (Duration, YEAR, &["year", "yr"]),
    (Duration, 10.0 * YEAR, &["decade"]),
    (Duration, 100.0 * YEAR, &["century", "centuries"]),
    (Power, 1.0, &["watt"]),
    (Power, 1e3, &["kw", "kilowatt"]),
    (Power, 1e6, &["mw", "megawatt"]),
    (Power, 1e9, &["gw", "gigawatt"]),
    (Energy, 1.0, &["kwh", "kilowatt hour", "kilowatt - hour"]),
    (Energy, 1e3, &["mwh", "megawatt hour", "megawatt - hour"]),
    (Energy, 1e6, &["gwh", "gigawatt hour", "gigawatt - hour"]),
    (Energy, 1e9, &["twh", "terawatt hour", "terawatt - hour"]),
    (Data, 1e6, &["mb", "megabyte"]),
    (Data, 1e9, &["gb", "gigabyte"]),
    (Data, 1e12, &["tb", "terabyte"]),
];

/// Signs that stand before an amount, longest first.
#[rustfmt::skip]
pub const CURRENCY_SIGNS: &[(&str, &str)] = &[
    ("US$", "USD"), ("CA$", "CAD"), ("AU$", "AUD"), ("HK$", "HKD"), ("NZ$", "NZD"), ("USD", "USD"),
    ("EUR", "EUR"), ("GBP", "GBP"), ("CHF", "CHF"), ("JPY", "JPY"), ("Rs.", "INR"), ("Rs", "INR"), ("C$", "CAD"),
    ("A$", "AUD"), ("R$", "BRL"), ("$", "USD"), ("€", "EUR"), ("£", "GBP"), ("¥", "JPY"), ("₹", "INR"),
    ("₦", "NGN"), ("₩", "KRW"), ("₽", "RUB"),
];

pub fn unit_named(name: &str) -> Option<Unit> {
    let singular = name.strip_suffix('s').filter(|singular| singular.len() > 1).unwrap_or(name);
    let &(dimension, size, _) =
        UNITS.iter().find(|(.., names)| names.contains(&name) || names.contains(&singular))?;
    let zero = if size == FAHRENHEIT { -32.0 * FAHRENHEIT } else { 0.0 };
    Some(Unit { dimension, size, zero })
}
