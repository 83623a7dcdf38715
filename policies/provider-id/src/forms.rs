//! The forms that provider ids take on Nodes. The policy's README has the source of each.

/// A platform's one right spelling, where other spellings can be converted to it without a guess.
pub(crate) struct Form {
    /// The scheme of the providers whose machines are repaired.
    pub(crate) scheme: &'static str,
    /// The right spelling of an id, unless the id has it already or is none of this platform's.
    pub(crate) respell: fn(&str) -> Option<String>,
}

pub(crate) const AWS: Form = Form { scheme: "aws", respell: aws };
pub(crate) const OPENSTACK: Form = Form { scheme: "openstack", respell: openstack };
pub(crate) const AZURE: Form = Form { scheme: "azure", respell: |id| azure(id).filter(|right| right != id) };
pub(crate) const VSPHERE: Form = Form { scheme: "vsphere", respell: vsphere };
pub(crate) const HETZNER: Form = Form { scheme: "hcloud", respell: hetzner };

/// The right spelling on any platform whose right spelling does not depend on the site.
pub(crate) fn respell(id: &str) -> Option<String> {
    [AWS, OPENSTACK, AZURE, VSPHERE].iter().find_map(|form| (form.respell)(id))
}

/// A scheme, whether what follows its `://` is as Nodes have it, and what Nodes have.
type Shape = (&'static str, fn(&str) -> bool, &'static str);

const SHAPES: &[Shape] = &[
    ("aws", is_aws_path, AWS_SHAPE),
    ("osc", |_| false, AWS_SHAPE),
    ("azure", |rest| azure_path(rest).is_some(), "azure:///subscriptions/ID/resourceGroups/group/providers/..."),
    (
        "openstack",
        |rest| rest.split_once('/').is_some_and(|(_, id)| is_uuid(id)),
        "openstack:///UUID or openstack://REGION/UUID",
    ),
    ("vsphere", is_uuid, "vsphere://UUID"),
    ("gce", |rest| has_segments(rest, 3), "gce://PROJECT/ZONE/NAME"),
    ("docker", |rest| rest.strip_prefix("//").is_some_and(|name| has_segments(name, 1)), "docker:////NAME"),
    ("metal3", |rest| has_segments(rest, 3), "metal3://NAMESPACE/HOST/MACHINE"),
    ("packet", |_| false, "equinixmetal://UUID"),
    ("ibmvpc", |_| false, "ibm://ACCOUNT///CLUSTER/ID"),
    ("ibmpowervs", |rest| has_segments(rest, 4), "ibmpowervs://REGION/ZONE/WORKSPACE/ID"),
    ("scaleway", |rest| has_segments(rest, 3), "scaleway://instance/ZONE/UUID"),
];
pub(crate) const AWS_SHAPE: &str = "aws:///ZONE/INSTANCE";

/// What Nodes have, if the id is of a known platform but of another shape. Unknown schemes are legal.
pub(crate) fn expected_shape(id: &str) -> Option<&'static str> {
    let Some((scheme, rest)) = split_scheme(id) else { return is_aws_instance(id).then_some(AWS_SHAPE) };
    let (name, fits, shape) = SHAPES.iter().find(|shape| shape.0.eq_ignore_ascii_case(scheme))?;
    (*name != scheme || id.ends_with(char::is_whitespace) || !fits(rest)).then_some(shape)
}

pub(crate) fn split_scheme(id: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = id.split_at_checked(id.bytes().position(|byte| byte == b':')?)?;
    Some((scheme, rest.strip_prefix("://")?))
}

fn aws(id: &str) -> Option<String> {
    let rest = id.strip_prefix("aws://").filter(|rest| !rest.starts_with('/'))?;
    let (zone, instance) = rest.split_once('/')?;
    (is_aws_zone(zone) && is_aws_instance(instance)).then(|| format!("aws:///{rest}"))
}

fn is_aws_path(rest: &str) -> bool {
    let Some((zone, tail)) = rest.strip_prefix('/').and_then(|path| path.split_once('/')) else { return false };
    // A Fargate node has two segments after its zone.
    is_aws_zone(zone) && (is_aws_instance(tail) || has_segments(tail, 2))
}

/// Local and Wavelength zones have more parts, and may end in a digit.
pub(crate) fn is_aws_zone(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
        && text.bytes().any(|byte| byte == b'-')
        && !text.starts_with("i-")
}

pub(crate) fn is_aws_instance(text: &str) -> bool {
    text.strip_prefix("i-").is_some_and(|hex| {
        matches!(hex.len(), 8 | 17) && hex.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
    })
}

fn openstack(id: &str) -> Option<String> {
    let rest = id.strip_prefix("openstack://")?;
    let uuid = rest.strip_prefix("//").unwrap_or(rest);
    is_uuid(uuid).then(|| format!("openstack:///{uuid}"))
}

fn azure(id: &str) -> Option<String> {
    azure_path(id.strip_prefix("azure://")?).map(|path| format!("azure://{path}"))
}

/// The cloud provider lower-cases the group alone, and its patterns mind the keywords' case.
fn azure_path(rest: &str) -> Option<String> {
    const MACHINE: &[&str] =
        &["subscriptions", "", "resourceGroups", "", "providers", "Microsoft.Compute", "virtualMachines", ""];
    const SCALE_SET_MEMBER: &[&str] = &[
        "subscriptions",
        "",
        "resourceGroups",
        "",
        "providers",
        "Microsoft.Compute",
        "virtualMachineScaleSets",
        "",
        "virtualMachines",
        "",
    ];
    const GROUP: usize = 3;

    let path = rest.strip_prefix("//").or_else(|| rest.strip_prefix('/')).unwrap_or(rest);
    let segments: Vec<_> = path.split('/').collect();
    let pattern = [MACHINE, SCALE_SET_MEMBER].into_iter().find(|pattern| pattern.len() == segments.len())?;
    let mut right = String::with_capacity(rest.len() + 1);
    for (index, (keyword, segment)) in pattern.iter().zip(segments).enumerate() {
        right.push('/');
        match *keyword {
            _ if segment.is_empty() || segment.ends_with(char::is_whitespace) => return None,
            "" if index == GROUP && segment.chars().any(char::is_uppercase) => {
                // It lower-cases the name's first occurrence, which here would not be the group.
                if right.contains(segment) || !segment.is_ascii() {
                    return None;
                }
                right.push_str(&segment.to_ascii_lowercase());
            }
            "" => right.push_str(segment),
            keyword if keyword.eq_ignore_ascii_case(segment) => right.push_str(keyword),
            _ => return None,
        }
    }
    Some(right)
}

fn vsphere(id: &str) -> Option<String> {
    let uuid = id.strip_prefix("vsphere://")?;
    (is_uuid(uuid) && uuid.bytes().any(|byte| byte.is_ascii_uppercase())).then(|| id.to_ascii_lowercase())
}

fn hetzner(id: &str) -> Option<String> {
    let number = id.strip_prefix("hcloud://bm-")?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then(|| format!("hrobot://{number}"))
}

pub(crate) fn is_uuid(text: &str) -> bool {
    let fits = |(index, byte): (usize, u8)| {
        if matches!(index, 8 | 13 | 18 | 23) { byte == b'-' } else { byte.is_ascii_hexdigit() }
    };
    text.len() == 36 && text.bytes().enumerate().all(fits)
}

fn has_segments(path: &str, count: usize) -> bool {
    path.split('/').count() == count && !path.split('/').any(str::is_empty)
}

#[cfg(test)]
mod tests {
    use super::*;

    const UUID: &str = "1a2b3c4d-1111-4222-8333-abcdefabcdef";

    fn expand(id: &str) -> String {
        id.replace("{vm}", "providers/Microsoft.Compute/virtualMachines").replace("{uuid}", UUID)
    }

    #[test]
    fn other_spellings_are_converted_and_then_stay() {
        let azure = "azure:///subscriptions/{uuid}/resourceGroups/demo/{vm}/VM-A";
        for (id, right) in [
            ("aws://cloudgouv-eu-west-1a/i-0a1b2c3d", "aws:///cloudgouv-eu-west-1a/i-0a1b2c3d"),
            ("aws://us-east-1-nyc-1a/i-0123456789abcdef0", "aws:///us-east-1-nyc-1a/i-0123456789abcdef0"),
            ("openstack://{uuid}", "openstack:///{uuid}"),
            ("openstack:////{uuid}", "openstack:///{uuid}"),
            ("azure://subscriptions/{uuid}/resourceGroups/demo/{vm}/VM-A", azure),
            ("azure:////subscriptions/{uuid}/resourceGroups/Demo/{vm}/VM-A", azure),
            (
                "azure:///subscriptions/{uuid}/resourcegroups/demo/providers/microsoft.compute/virtualmachines/VM-A",
                azure,
            ),
            ("vsphere://1A2B3C4D-1111-4222-8333-ABCDEFABCDEF", "vsphere://{uuid}"),
        ] {
            let right = expand(right);
            assert_eq!(respell(&expand(id)).as_ref(), Some(&right));
            assert_eq!((respell(&right), expected_shape(&right)), (None, None), "{right}");
        }
    }

    #[test]
    fn ids_that_cannot_be_converted_are_only_unusual() {
        for id in [
            "aws:////i-0a1b2c3d",
            "aws:///i-0a1b2c3d",
            "aws://i-0a1b2c3d",
            "i-0a1b2c3d",
            "osc:///eu-west-2a/i-0a1b2c3d",
            "aws://eu-west-2a/i-0a1b2c3d/",
            "AWS://eu-west-2a/i-0a1b2c3d",
            "aws:///eu-west-2a/i-0a1b2c3d ",
            "azure:///subscriptions/{uuid}/resourceGroups/Groups/{vm}/a",
            "azure://{uuid}",
            "gce:///a/b/c",
            "openstack:///RegionOne/{uuid}",
            "vsphere://a",
            "docker:///a",
            "metal3://{uuid}",
            "scaleway://{uuid}",
        ]
        .map(expand)
        {
            assert!(respell(&id).is_none() && expected_shape(&id).is_some(), "{id}");
        }
    }

    #[test]
    fn right_and_unknown_forms_are_left_alone() {
        for id in [
            "aws:///us-west-2a/0abc-1def/fargate-ip-10-0-0-9.us-west-2.compute.internal",
            "eks-hybrid:///us-west-2/a/b",
            "gce://a/b/c",
            "openstack://RegionOne/{uuid}",
            "hcloud://bm-42",
            "docker:////a",
            "metal3://a/b/c",
            "ibm://a///b/c",
            "ocid1.instance.oc1.phx.aaaa",
            "scaleway://instance/fr-par-1/{uuid}",
            "example://a/b",
        ]
        .map(expand)
        {
            assert_eq!((respell(&id), expected_shape(&id)), (None, None), "{id}");
        }
    }
}
